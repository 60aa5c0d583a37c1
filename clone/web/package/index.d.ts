export type Camera = "director" | "player" | "fly" | "top-down" | "goal";
export type Team = "blue" | "orange";

export interface Player {
  /** As its owner typed it: set it as text, never as HTML. */
  name: string;
  team: Team;
}

/** A goal, a save or a demolition. */
export interface Highlight {
  kind: "goal" | "save" | "demolition";
  /** Seconds from the replay's start. */
  time: number;
  team: Team;
}

export interface ReplayInfo {
  /** In seconds. It is 0 if only the file's header could be read. */
  duration: number;
  map: string | null;
  score: [blue: number, orange: number];
  /** `setCamera` counts them from 1. */
  players: Player[];
  highlights: Highlight[];
  /** What the viewer was told: that the map is an odd one, or that there are no frames. */
  notice: string | null;
}

export interface SoccarReplayEventMap extends Omit<HTMLElementEventMap, "load" | "error" | "play" | "pause" | "timeupdate" | "ended" | "ratechange"> {
  load: CustomEvent<ReplayInfo>;
  error: CustomEvent<{ message: string }>;
  play: Event;
  pause: Event;
  ended: Event;
  timeupdate: Event;
  ratechange: Event;
  camerachange: Event;
  /** Playing forwards has just passed one. */
  highlight: CustomEvent<Highlight>;
}

/** `<soccar-replay src="match.replay" autoplay camera="player" player="2" time="30">` */
export class SoccarReplay extends HTMLElement {
  /** Reads a replay from an address, a file or bytes. If it is refused, the last one stays. */
  load(source: string | URL | Blob | BufferSource): Promise<ReplayInfo>;
  /** This and the next four throw if no replay has loaded, or if given a value out of range. */
  play(): void;
  pause(): void;
  seek(seconds: number): void;
  /** From 0.1 to 8, or backwards from -0.1 to -8. */
  setSpeed(speed: number): void;
  setCamera(camera: Camera, player?: number): void;
  readonly info: ReplayInfo | undefined;
  readonly currentTime: number;
  readonly duration: number;
  readonly paused: boolean;
  readonly speed: number;
  readonly camera: Camera;
  readonly player: number;
  addEventListener<K extends keyof SoccarReplayEventMap>(type: K, listener: (this: SoccarReplay, event: SoccarReplayEventMap[K]) => void, options?: boolean | AddEventListenerOptions): void;
  addEventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | AddEventListenerOptions): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "soccar-replay": SoccarReplay;
  }
}
