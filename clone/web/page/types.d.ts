// What the page's scripts and its wasm modules promise each other.

/** A site's file. `check` is the hex of gzip's trailer: the CRC and length of what it holds. */
interface Listed {
  path: string;
  bytes: number;
  check: string;
}

/** Those that `boot.js` imports. */
interface Scripts {
  backend: typeof import("./backend.js");
  online: typeof import("./online.js");
  profile: typeof import("./profile.js");
  replays: typeof import("./replays.js");
  settings: typeof import("./settings.js");
}

interface Manifest extends Record<keyof Scripts | "glue" | "worklet", string> {
  files: Record<string, Listed>;
}

/** `clone/web/src`, through wasm-bindgen's glue. */
interface Glue {
  default(options: { module_or_path: Uint8Array }): Promise<unknown>;
  play(shell: object, settings: string, keepsProfile: boolean): Promise<Controller>;
  stepped(shell: object): object;
  spell_out(settings: string): string;
}

interface Controller {
  set_paused(paused: boolean): void;
  paste(atMs: number, text: string): void;
  copy(atMs: number, cuts: boolean): string | undefined;
  import_profile(text: string): void;
  notify(text: string): void;
  open_replay(name: string, bytes: Uint8Array | undefined, watch: string): boolean;
  watch(watch: string): void;
  viewing(): string;
  replay_info(): string;
  take_highlights(): string;
  set_line(line: object): void;
  join(joining: string): string;
  online(): string | undefined;
  set_backend(address: string, carrier: object): void;
  account(): string | undefined;
  aim(name: string): Float32Array | undefined;
}

interface MixerOptions {
  module: WebAssembly.Module;
  bank: Uint8Array;
  /** Banks of the sounds that it lacks. */
  more: Uint8Array[];
  /** Every tick's commands, for rendering offline. */
  script?: Uint8Array;
}

/** `clone/worklet/src/lib.rs` */
interface MixerExports {
  memory: WebAssembly.Memory;
  inbox(length: number): number;
  open(deviceHz: number, paced: boolean): boolean;
  fill_in(): void;
  apply(): void;
  render(): number;
}

/** `clone/reader/src/lib.rs` */
interface ReaderExports {
  memory: WebAssembly.Memory;
  tray(length: number): number;
  decode(): number;
}

// TypeScript's own libraries leave out the worklet's scope.
declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: unknown): void;

/** As `soccar::Watch`. */
interface Watch {
  at?: number;
  playing?: boolean;
  speed?: number;
  camera?: string;
  player?: number;
  ball_cam?: boolean | null;
  view?: number[] | null;
}

/** As `soccar::Viewing`. */
interface Viewing extends Required<Watch> {
  file: string;
}

type ReplayInfo = import("../package/index.d.ts").ReplayInfo;

/** What `replays.js` offers the custom element. */
interface Viewer {
  open(source: string | Blob | BufferSource, watch: Watch): Promise<ReplayInfo>;
  watch(watch: Watch): void;
  state(): Viewing | undefined;
  info(): ReplayInfo | undefined;
}

/** What the custom element leaves on its frame, for the page in that to find. */
interface Embedding {
  addresses: Record<string, string>;
  begin(viewer: Promise<Viewer>): void;
  tell(type: string, detail?: unknown): void;
}
