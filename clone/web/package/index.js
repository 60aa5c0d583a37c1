// <soccar-replay>. The page runs in a frame, which keeps its keys, its canvas and its failures to itself.

import { addresses, page } from "./site.js";

const STYLE = ":host { display: block; aspect-ratio: 16 / 9 } iframe { display: block; width: 100%; height: 100%; border: 0 }";

// A server that renders pages has no HTMLElement, and must still be able to import this.
export class SoccarReplay extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = ["src"];
  /** @type {(viewer: Promise<Viewer>) => void} */
  #begin = () => {};
  /** @type {Promise<Viewer>} */
  #ready = new Promise((resolve) => (this.#begin = resolve));
  /** @type {Viewer | undefined} */
  #viewer;
  /** @type {Parameters<SoccarReplay["load"]>[0] | undefined} */
  #source;
  #hasLeft = false;
  /** @type {Watch | undefined} */
  #left;

  connectedCallback() {
    const [style, frame] = [document.createElement("style"), document.createElement("iframe")];
    style.textContent = STYLE;
    Object.assign(frame, { title: "Replay viewer", allow: "fullscreen; autoplay; gamepad; clipboard-write", srcdoc: page });
    /** @type {Embedding} */
    const embedding = { addresses, begin: this.#begin, tell: (type, detail) => this.dispatchEvent(new CustomEvent(type, { detail })) };
    Object.assign(frame, { embedding });
    (this.shadowRoot ?? this.attachShadow({ mode: "open" })).replaceChildren(style, frame);
    // Moving a frame restarts its page.
    if (this.#hasLeft && this.#source) this.#open(this.#source, this.#left).catch(() => {});
    this.#hasLeft = false;
  }

  disconnectedCallback() {
    const { at, playing, camera, player, ball_cam, view } = this.#viewer?.state() ?? {};
    if (at !== undefined) this.#left = { at, playing, camera, player, ball_cam, view };
    this.shadowRoot?.replaceChildren();
    [this.#viewer, this.#hasLeft] = [undefined, true];
    const begin = this.#begin;
    this.#ready = new Promise((resolve) => (this.#begin = resolve));
    begin(this.#ready);
  }

  /**
   * @param {string} _name
   * @param {string | null} _old
   * @param {string | null} src
   */
  attributeChangedCallback(_name, _old, src) {
    // The error event tells of a failure.
    if (src) this.load(src).catch(() => {});
  }

  /** @param {string | URL | Blob | BufferSource} source */
  load(source) {
    return this.#open(source, undefined);
  }

  /**
   * @param {string | URL | Blob | BufferSource} source
   * @param {Watch | undefined} resumed
   */
  async #open(source, resumed) {
    try {
      this.#viewer = await this.#ready;
    } catch (cause) {
      this.dispatchEvent(new CustomEvent("error", { detail: { message: /** @type {Error} */ (cause).message } }));
      throw cause;
    }
    const number = (/** @type {string} */ name) => (this.hasAttribute(name) ? Number(this.getAttribute(name)) : undefined);
    const watch = { playing: this.hasAttribute("autoplay"), at: number("time"), player: number("player"), camera: this.getAttribute("camera") ?? undefined };
    const info = await this.#viewer.open(source instanceof URL ? source.href : source, resumed ?? watch);
    this.#source = source;
    return info;
  }

  /** @param {Watch} watch */
  #watch(watch) {
    if (!this.#viewer) throw new Error("No replay has loaded.");
    this.#viewer.watch(watch);
  }

  play() {
    this.#watch({ playing: true });
  }

  pause() {
    this.#watch({ playing: false });
  }

  /** @param {number} seconds */
  seek(seconds) {
    this.#watch({ at: Math.max(seconds, 0) });
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#watch({ speed });
  }

  /**
   * @param {string} camera
   * @param {number} [player]
   */
  setCamera(camera, player) {
    this.#watch({ camera, player });
  }

  get info() {
    return this.#viewer?.info();
  }

  get currentTime() {
    return this.#viewer?.state()?.at ?? 0;
  }

  get duration() {
    return this.info?.duration ?? 0;
  }

  get paused() {
    return !this.#viewer?.state()?.playing;
  }

  get speed() {
    return this.#viewer?.state()?.speed ?? 1;
  }

  get camera() {
    return this.#viewer?.state()?.camera ?? "director";
  }

  get player() {
    return this.#viewer?.state()?.player ?? 1;
  }
}

if (globalThis.customElements && !customElements.get("soccar-replay")) customElements.define("soccar-replay", SoccarReplay);
