// What the page's scripts and its two wasm modules promise each other.

/** A site's file. `check` is the hex of gzip's trailer: the CRC and length of what it holds. */
interface Listed {
  path: string;
  bytes: number;
  check: string;
}

interface Manifest {
  glue: string;
  worklet: string;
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
}

interface MixerOptions {
  module: WebAssembly.Module;
  bank: Uint8Array;
  /** Every tick's commands, for rendering offline. */
  script?: Uint8Array;
}

/** `clone/worklet/src/lib.rs` */
interface MixerExports {
  memory: WebAssembly.Memory;
  inbox(length: number): number;
  open(deviceHz: number, paced: boolean): boolean;
  apply(): void;
  render(): number;
}

// TypeScript's own libraries leave out the worklet's scope.
declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: unknown): void;
