// Runs the mixer's wasm on the audio thread. `process` allocates nothing.

const QUANTUM = 128;

class Mixer extends AudioWorkletProcessor {
  /** @param {{processorOptions: MixerOptions}} options */
  constructor({ processorOptions: { module, bank, more, script } }) {
    super();
    this.wasm = /** @type {MixerExports} */ (/** @type {unknown} */ (new WebAssembly.Instance(module).exports));
    this.receive(bank);
    if (!this.wasm.open(sampleRate, script !== undefined)) throw new Error("the sounds are damaged");
    this.left = this.right = new Float32Array(0);
    more.forEach((bank) => this.fillIn(bank));
    if (script) this.apply(script);
    this.port.onmessage = ({ data }) => (data.bank ? this.fillIn(data.bank) : this.apply(data));
    this.port.postMessage("ready");
  }

  /** @param {Uint8Array} bank */
  fillIn(bank) {
    this.receive(bank);
    this.wasm.fill_in();
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    const address = this.wasm.inbox(bytes.length);
    new Uint8Array(this.wasm.memory.buffer, address, bytes.length).set(bytes);
  }

  /** @param {Uint8Array} commands */
  apply(commands) {
    this.receive(commands);
    this.wasm.apply();
  }

  /**
   * @param {Float32Array[][]} _inputs
   * @param {Float32Array[][]} outputs
   */
  process(_inputs, outputs) {
    const address = this.wasm.render();
    // A view is empty until the first call, and after the memory grows.
    if (this.left.length === 0) {
      this.left = new Float32Array(this.wasm.memory.buffer, address, QUANTUM);
      this.right = new Float32Array(this.wasm.memory.buffer, address + 4 * QUANTUM, QUANTUM);
    }
    outputs[0][0].set(this.left);
    outputs[0][1].set(this.right);
    return true;
  }
}

registerProcessor("mixer", Mixer);
