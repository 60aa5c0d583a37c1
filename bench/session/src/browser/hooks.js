// Runs in the page before its own scripts. It simulates a gamepad, and measures what the audio worklet plays.

const hooks = {
  /** @type {{buttons: number[], axes: number[]} | null} */
  pad: null,
  rumbles: 0,
  /** The largest sample that has left a live worklet. */
  peak: 0,
  /**
   * Frames of a buffer as interleaved 16-bit samples, in base64, rounded as the bench rounds.
   * @param {AudioBuffer} buffer
   * @param {number} from
   * @param {number} to
   */
  samples(buffer, from, to) {
    const channels = [0, 1].map((channel) => buffer.getChannelData(channel));
    const samples = Int16Array.from({ length: 2 * (to - from) }, (_, index) => {
      const sample = Math.fround(channels[index % 2][from + (index >> 1)] * 32767);
      return Math.sign(sample) * Math.round(Math.abs(sample));
    });
    return btoa(Array.from(new Uint8Array(samples.buffer), (byte) => String.fromCharCode(byte)).join(""));
  },
};

const vibrationActuator = { playEffect: async () => hooks.rumbles++ };
Object.assign(navigator, {
  getGamepads: () => [
    null,
    hooks.pad && { mapping: "standard", axes: hooks.pad.axes, buttons: hooks.pad.buttons.map((value) => ({ value })), vibrationActuator },
  ],
});

class TappedNode extends AudioWorkletNode {
  /** @param {ConstructorParameters<typeof AudioWorkletNode>} parameters */
  constructor(...parameters) {
    super(...parameters);
    this.onprocessorerror = () => console.error("the worklet stopped");
    if (!(this.context instanceof AudioContext)) return;
    const analyser = new AnalyserNode(this.context, { fftSize: 32768 });
    const heard = new Float32Array(analyser.fftSize);
    this.connect(analyser);
    setInterval(() => {
      analyser.getFloatTimeDomainData(heard);
      hooks.peak = heard.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), hooks.peak);
    }, 200);
  }
}

Object.assign(window, { hooks, AudioWorkletNode: TappedNode });
