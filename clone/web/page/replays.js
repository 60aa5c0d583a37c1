// Brings replays to the game: from an address, a dropped file or a picked one. Nothing is sent anywhere.

/** As `soccar_replay::MAX_BYTES`. */
const MAX_BYTES = 64 << 20;
const SAMPLE = "sample";
const TOO_LARGE = `the limit for a replay is ${MAX_BYTES >> 20} MB`;

/** @param {unknown} cause */
const reason = (cause) => (cause instanceof Error ? cause.message : String(cause));

/** @param {string} address */
async function download(address) {
  const reply = await fetch(address).catch(() => undefined);
  if (!reply) throw new Error("it cannot be fetched: there is no answer, or its server does not share it with this page (CORS)");
  if (!reply.ok || !reply.body) throw new Error(`its server answers ${reply.status}`);
  let length = 0;
  const limit = new TransformStream({
    transform(chunk, out) {
      if ((length += chunk.length) > MAX_BYTES) throw new Error(TOO_LARGE);
      out.enqueue(chunk);
    },
  });
  return new Response(reply.body.pipeThrough(limit)).blob().catch(() => Promise.reject(length > MAX_BYTES ? TOO_LARGE : "its download broke off"));
}

/** @param {string | Blob | BufferSource} source */
async function bytesOf(source) {
  // What an embedding page hands over is of its own classes, so `instanceof` would not know it.
  const blob = typeof source === "string" ? await download(source) : new Blob([source]);
  if (blob.size > MAX_BYTES) throw new Error(TOO_LARGE);
  return new Uint8Array(await blob.arrayBuffer());
}

/**
 * JSON has no NaN, and would turn one into a value that is left out.
 * @param {Watch} watch
 */
function spelt(watch) {
  const wrong = Object.entries(watch).find(([, value]) => [value].flat().some((each) => typeof each === "number" && !Number.isFinite(each)));
  if (wrong) throw new Error(`the ${wrong[0] === "at" ? "time" : wrong[0]} is not a number`);
  return JSON.stringify(watch);
}

/** @param {URLSearchParams} query */
export function watchIn(query) {
  const number = (/** @type {string} */ name) => (query.has(name) ? Number(query.get(name)) : undefined);
  const at = query.get("t")?.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0);
  const view = query.get("view")?.split(",").map(Number);
  const ball_cam = query.has("ball_cam") ? query.get("ball_cam") === "true" : undefined;
  return { at, player: number("player"), camera: query.get("camera")?.toLowerCase(), view, ball_cam, playing: !query.has("t") };
}

/**
 * @param {Controller} controller
 * @param {(file: Uint8Array) => Promise<Uint8Array>} decode
 * @param {Embedding["tell"]} tell
 */
export function connect(controller, decode, tell) {
  /** @type {ReplayInfo | undefined} */
  let info;
  /** @type {Viewing | undefined} */
  let told;
  /** @typedef {{ name: string, address: string, file?: Uint8Array<ArrayBuffer> }} Source */
  /** @type {Source | undefined} The replay that is open. */
  let current;
  /** @type {Source | undefined} One that was dropped on a match, until the player agrees to leave that. */
  let offered;
  let opened = 0;
  /** @returns {Viewing | undefined} */
  const state = () => JSON.parse(controller.viewing()) ?? undefined;

  /** @type {Viewer["open"]} */
  async function open(source, watch) {
    const ticket = ++opened;
    const name = typeof source === "string" ? source : "name" in source ? String(source.name) : "replay";
    try {
      if (typeof source === "string" && source !== SAMPLE) controller.notify("FETCHING THE REPLAY");
      const file = source === SAMPLE ? undefined : await bytesOf(source);
      const decoded = file && (await decode(file));
      if (ticket !== opened) throw new Error("another replay was opened meanwhile");
      const isOpen = controller.open_replay(name, decoded, spelt(watch));
      offered = { name, address: typeof source === "string" ? source : "", file };
      if (isOpen) begin();
    } catch (cause) {
      const message = `${name.split("/").pop()?.slice(0, 60)}: ${reason(cause)}`;
      if (ticket === opened) tell("error", { message });
      throw new Error(message, { cause });
    }
    return /** @type {ReplayInfo} */ (info);
  }

  function begin() {
    [current, offered, told, info] = [offered, undefined, undefined, JSON.parse(controller.replay_info())];
    tell("load", info);
  }

  /** Tells of what has changed since the last frame. */
  function report() {
    if (offered && offered.name === state()?.file) begin();
    const [was, now] = [told, (told = state())];
    if (!now) return;
    if (!was) info = JSON.parse(controller.replay_info());
    if (now.playing !== (was?.playing ?? false)) tell(now.playing ? "play" : "pause");
    if (!was) return;
    if (now.at !== was.at) tell("timeupdate");
    if (now.speed !== was.speed) tell("ratechange");
    if (now.camera !== was.camera || now.player !== was.player) tell("camerachange");
    for (const highlight of JSON.parse(controller.take_highlights())) tell("highlight", highlight);
    if (was.playing && !now.playing && now.at >= (info?.duration ?? 0)) tell("ended");
  }

  /** A link's moment waits for its file, if the link had none. */
  let first = watchIn(new URLSearchParams(location.search.includes("replay=") ? "" : location.search));
  /** @param {File} file */
  function openFile(file) {
    open(file, first).catch(() => {});
    first = watchIn(new URLSearchParams());
  }

  /** @param {string} json */
  async function link(json) {
    /** @type {Viewing} */
    const { file, at, camera, player, ball_cam, view } = JSON.parse(json);
    const replay = file === SAMPLE ? SAMPLE : current?.address;
    const query = new URLSearchParams({ ...(replay && { replay }), t: at.toFixed(2), camera, player: String(player) });
    if (ball_cam !== null) query.set("ball_cam", String(ball_cam));
    const url = new URL(`?${query}${view ? `&view=${view}` : ""}`, document.baseURI).href;
    if (!frameElement) history.replaceState(null, "", url);
    const copied = await navigator.clipboard?.writeText(url).then(() => true, () => false);
    const where = copied ? "The link is on the clipboard." : frameElement ? "This page may not use the clipboard." : "The link is in the address bar.";
    controller.notify(replay ? where : `${where} It does not hold the file: whoever opens it drops the same one there.`);
  }

  /** @type {Viewer} */
  const viewer = {
    open,
    state,
    info: () => info,
    watch(watch) {
      try {
        controller.watch(spelt(watch));
      } catch (cause) {
        throw new Error(reason(cause), { cause });
      }
      report();
    },
  };
  const fileOf = (/** @type {string} */ name) => (current?.name === name ? current.file : undefined);
  return { viewer, report, openFile, fileOf, link };
}
