// Fetches the site's files, and does for the wasm what only a script can. The game is all in Rust.

/** Online, a game that has had no frame for this long plays on without one. */
const OVERDUE_MS = 40;
/** A download that failed is tried again after the first, and then after twice as long, up to the second. */
const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [500, 15_000];

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Manifest} */
const manifest = JSON.parse(element("manifest").textContent ?? "");
const query = new URLSearchParams(location.search);
/** What no server is sent: a match's password or key, and what the site's http:// address hands over. */
const fragment = new URLSearchParams(location.hash.slice(1));
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
let [askedBytes, fetchedBytes] = [0, 0];
/** @type {AudioWorkletNode | undefined} */
let mixer;
let isDriving = false;
/** @type {Embedding | undefined} */
const embedding = frameElement ? Reflect.get(frameElement, "embedding") : undefined;
/** @type {ReturnType<typeof import("./replays.js").connect> | undefined} */
let replays;
/** @type {ReturnType<typeof import("./online.js").connect> | undefined} */
let online;
/** @type {ReturnType<typeof import("./backend.js").connect> | undefined} */
let backend;
/** @type {ReturnType<Scripts["profile"]["connect"]> | undefined} */
let profile;
/** @type {Scripts} */
let scripts;
/** @type {string[]} The files of the sounds that the game has asked for beyond the first bank. */
const moreSounds = [];
let wakeSound = () => {};
let wakeGame = () => {};
/** When the browser last gave a frame, and the time that the game was last told. */
let [frameMs, toldMs] = [0, 0];
let isFrame = true;

/** @param {string} path */
const addressOf = (path) => embedding?.addresses[path] ?? new URL(path, document.baseURI).href;

/** @param {string} path */
const loadScript = (path) => import(addressOf(path)).catch(() => Promise.reject(`${path} is missing or damaged.`));

/** @param {unknown} cause */
const reason = (cause) => (cause instanceof Error ? cause.message : String(cause));

/** @param {unknown} cause */
function fail(cause) {
  // The first failure is the cause of any that follow.
  if (document.body.dataset.state === "failed") return;
  document.body.dataset.state = "failed";
  element("cause").textContent = reason(cause);
  embedding?.begin(Promise.reject(new Error(reason(cause))));
}

/** @param {string} name */
async function load(name) {
  const { path, bytes, check } = manifest.files[name];
  askedBytes += bytes;
  const reply = await fetch(addressOf(path)).catch(() => undefined);
  if (!reply?.ok || !reply.body) throw new Error(`${path} is missing (${reply?.status ?? "no answer"}).`);
  const counter = new TransformStream({
    transform(chunk, out) {
      progress.value = (fetchedBytes += chunk.length) / askedBytes;
      out.enqueue(chunk);
    },
  });
  try {
    const packed = await new Response(reply.body.pipeThrough(counter)).blob();
    const trailer = [...new Uint8Array(await packed.slice(-8).arrayBuffer())];
    if (trailer.map((byte) => byte.toString(16).padStart(2, "0")).join("") !== check) throw new Error();
    const whole = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
    return new Uint8Array(await whole.arrayBuffer());
  } catch (cause) {
    // Otherwise the cache would keep the bad copy for a year.
    await fetch(addressOf(path), { cache: "reload" }).catch(() => undefined);
    throw new Error(`${path} is damaged, or from another build.`, { cause });
  }
}

/** The downloads that are being tried again. */
const retrying = new Set();

/**
 * Once the game runs, it goes on without a file until that comes.
 * @template T
 * @param {() => Promise<T>} download
 */
async function patiently(download) {
  const show = () => (element("retrying").textContent = retrying.size ? "A download failed, and is being tried again." : "");
  try {
    for (let waitMs = FIRST_RETRY_MS; ; waitMs = Math.min(2 * waitMs, LONGEST_RETRY_MS)) {
      try {
        return await download();
      } catch (cause) {
        if (document.body.dataset.state !== "playing") throw cause;
        console.warn(reason(cause));
        retrying.add(download);
        show();
        await new Promise((resolve) => setTimeout(resolve, waitMs));
      }
    }
  } finally {
    if (retrying.delete(download)) show();
  }
}

/** @param {string} name */
const loadPatiently = (name) => patiently(() => load(name));

/**
 * @param {BaseAudioContext} context
 * @param {Uint8Array} [script]
 */
async function openMixer(context, script) {
  if (!context.audioWorklet) throw new Error("Sound needs the page to be served over HTTPS.");
  let tries = 0;
  // A browser remembers that a module failed, by its address.
  const addModule = () => context.audioWorklet.addModule(addressOf(manifest.worklet) + (tries++ ? `#${tries}` : ""));
  const [code, bank] = await Promise.all([loadPatiently("mixer"), loadPatiently("sounds"), patiently(addModule)]);
  const more = script ? await Promise.all(moreSounds.map(load)) : [];
  const processorOptions = { module: await WebAssembly.compile(code), bank, more, script };
  const node = new AudioWorkletNode(context, "mixer", { numberOfInputs: 0, outputChannelCount: [2], processorOptions });
  node.connect(context.destination);
  // It takes a moment to synthesise the sounds, and would then play all that it had been sent at once.
  if (!script) {
    await new Promise((resolve, reject) => {
      node.port.onmessage = resolve;
      node.onprocessorerror = () => reject(new Error("The mixer could not start."));
    });
  }
  return node;
}

/** @param {unknown} cause */
const warnOfSilence = (cause) => (element("warning").textContent = `There is no sound. ${reason(cause)}`);

/** @param {string} name */
function sendSound(name) {
  if (mixer) loadPatiently(name).then((bank) => mixer?.port.postMessage({ bank }), warnOfSilence);
}

/** Browsers allow sound only after a press, so its files wait for one too. */
function wakeSoundOnPress() {
  /** @type {AudioContext | undefined} */
  let context;
  const wake = async () => {
    if (context) return context.resume();
    context = new AudioContext({ latencyHint: "interactive" });
    mixer = await openMixer(context);
    moreSounds.forEach(sendSound);
  };
  wakeSound = () => wake().catch(warnOfSilence);
  for (const type of ["keydown", "pointerdown", "gamepadconnected", "drop"]) addEventListener(type, wakeSound);
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let reader;

/** @param {Uint8Array} file */
async function decodeReplay(file) {
  const module = await (reader ??= load("reader").then((code) => WebAssembly.compile(code))).catch((cause) => {
    reader = undefined;
    throw cause;
  });
  const { memory, tray, decode } = /** @type {ReaderExports} */ (/** @type {unknown} */ ((await WebAssembly.instantiate(module)).exports));
  // Making room can move the memory, so the place is asked for first.
  const view = (/** @type {number} */ length, at = tray(length) >>> 0) => new Uint8Array(memory.buffer, at, length);
  view(file.length).set(file);
  try {
    return view(decode());
  } catch (cause) {
    throw new Error("the replay is damaged: reading it failed, or took too much memory", { cause });
  }
}

/**
 * Returns the file's name.
 * @param {string} stem
 * @param {string} extension
 * @param {BlobPart} content
 */
function saveFile(stem, extension, content) {
  const link = document.createElement("a");
  link.download = `${stem}-${new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-")}.${extension}`;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
  return link.download;
}

/** @param {File | undefined} file */
function openFile(file) {
  if (file && profile && /\.toml$/i.test(file.name)) profile.open(file);
  else if (file) replays?.openFile(file);
}

/** @param {string} accept */
function pickFile(accept) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.onchange = () => openFile(input.files?.[0]);
  input.click();
}

const shell = {
  decode_replay: decodeReplay,
  load: loadPatiently,
  fail,
  names: Object.keys(manifest.files),
  graphics: query.get("graphics") ?? "",
  /** @param {Uint8Array} commands */
  sound: (commands) => mixer?.port.postMessage(commands, [commands.buffer]),
  /** @param {string} name */
  fetch_sound(name) {
    moreSounds.push(name);
    sendSound(name);
  },
  // The game is in the middle of a frame, and these may call it back.
  pick_replay: () => queueMicrotask(() => pickFile(".replay")),
  pick_profile: () => queueMicrotask(() => pickFile(".toml")),
  link: (/** @type {string} */ viewing) => queueMicrotask(() => replays?.link(viewing)),
  invite: (/** @type {[string, string, string]} */ ...match) => queueMicrotask(() => online?.invite(...match)),
  end_frame: () => queueMicrotask(() => [replays, online, backend, profile].forEach((script) => script?.report())),
  next_frame: () =>
    new Promise((resolve) => {
      const tell = (/** @type {number} */ ms, /** @type {boolean} */ byFrame) => {
        cancelAnimationFrame(request);
        [toldMs, isFrame, wakeGame] = [Math.max(toldMs, ms), byFrame, () => {}];
        if (byFrame) frameMs = performance.now();
        resolve(toldMs);
      };
      const request = requestAnimationFrame((ms) => tell(ms, true));
      wakeGame = () => void (performance.now() - frameMs > OVERDUE_MS && tell(performance.now(), false));
    }),
  is_frame: () => isFrame,
  read_profile: () => scripts.profile.read(),
  write_profile: (/** @type {string} */ text) => scripts.profile.write(text),
  /** @param {string} label */
  set_profile_aside(label) {
    const place = scripts.profile.setAside(label);
    // A player can import a file again, and cannot reach the storage.
    return label === "replaced" ? saveFile("soccar-profile-replaced", "toml", scripts.profile.read() ?? "") : place;
  },
  /** @param {string | undefined} screen */
  set_screen(screen) {
    const driving = !screen;
    if (document.body.dataset.screen !== (screen ?? "")) document.body.dataset.screen = screen ?? "";
    if (driving !== isDriving) document.body.toggleAttribute("data-driving", driving);
    isDriving = driving;
    if (!driving && document.pointerLockElement) document.exitPointerLock();
  },
  save: (/** @type {string} */ stem, /** @type {string} */ text) => saveFile(stem, "toml", text),
  /** @param {string} name */
  save_replay(name) {
    const file = replays?.fileOf(name);
    return file && saveFile("soccar", "replay", file);
  },
  /**
   * @param {Gamepad} pad
   * @param {number} strongMagnitude
   * @param {number} weakMagnitude
   */
  rumble(pad, strongMagnitude, weakMagnitude) {
    pad.vibrationActuator?.playEffect("dual-rumble", { duration: 80, strongMagnitude, weakMagnitude }).catch(() => {});
  },
  /**
   * What the worklet makes of a session's commands.
   * @param {Uint8Array} script
   * @param {number} length
   * @param {number} sampleRate
   */
  async rehearse(script, length, sampleRate) {
    const context = new OfflineAudioContext({ numberOfChannels: 2, length, sampleRate });
    await openMixer(context, script);
    return context.startRendering();
  },
};

/**
 * @param {Controller} controller
 * @param {typeof import("./replays.js")} script
 */
function offerReplays(controller, script) {
  /** @type {Embedding["tell"]} */
  const tell = (type, detail) => {
    if (type === "play" && navigator.userActivation?.hasBeenActive) wakeSound();
    // A toast would be gone before someone who followed a link has looked.
    if (type === "load" || type === "error") element("refusal").textContent = type === "error" ? Reflect.get(Object(detail), "message") : "";
    embedding?.tell(type, detail);
  };
  replays = script.connect(controller, decodeReplay, tell);
  element("refusal").onclick = () => element("refusal").replaceChildren();
  embedding?.begin(Promise.resolve(replays.viewer));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openFile(event.dataTransfer?.files[0]);
  });
  const address = query.get("replay");
  if (address) replays.viewer.open(address, script.watchIn(query)).catch(() => {});
  else if (query.has("t")) controller.notify("Drop the replay that this link is to.");
}

/** @param {Glue} glue */
async function play(glue) {
  const { settings } = scripts;
  // Typed settings are for testers: they start in play, and leave the profile alone.
  const isTyped = query.has("settings");
  const typed = settings.read(glue, fragment.get("settings"));
  scripts.profile.receive(fragment.get("profile"));
  wakeSoundOnPress();
  // Only the game knows some faults, such as an arena that the site lacks. They must not lock a player out.
  const controller = await glue.play(shell, embedding ? "start.screen = 'replays'" : typed, !isTyped && !embedding).catch((cause) => {
    if (!typed) throw cause;
    settings.complain(cause);
    return glue.play(shell, "", !isTyped);
  });
  offerReplays(controller, scripts.replays);
  if (!embedding) {
    profile = scripts.profile.connect(controller);
    online = scripts.online.connect(controller, query, fragment, () => wakeGame());
    backend = scripts.backend.connect(controller, () => wakeGame());
  }
  // For a test that clicks as a player would.
  Object.assign(window, { soccarAim: (/** @type {string} */ name) => [...(controller.aim(name) ?? [])] });
  addEventListener("paste", (event) => {
    if (!settings.isOpen()) controller.paste(event.timeStamp, event.clipboardData?.getData("text") ?? "");
  });
  for (const type of /** @type {const} */ (["copy", "cut"])) {
    addEventListener(type, (event) => {
      const text = settings.isOpen() ? undefined : controller.copy(event.timeStamp, type === "cut");
      if (text === undefined) return;
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    });
  }
  // The game keeps a click from doing what it usually would, which in a frame includes bringing the keys there.
  addEventListener("pointerdown", () => focus());
  // In play the mouse's buttons drive, and a click must not land on another window.
  addEventListener("click", ({ target }) => {
    if (isDriving && target instanceof HTMLCanvasElement) target.requestPointerLock()?.catch(() => {});
  });
  // The browser keeps the Escape that frees the pointer, so the game is handed one of its own.
  document.addEventListener("pointerlockchange", () => {
    if (document.pointerLockElement || !isDriving) return;
    for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "Escape" }));
  });
  if (isTyped) settings.offer(glue, controller);
}

async function start() {
  if (location.protocol === "file:") throw new Error("The page must be served: a browser lets no file fetch another.");
  if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
    throw new Error("This browser is too old: the game needs WebAssembly and WebGL2.");
  }

  if (fragment.has("profile") || fragment.has("settings")) {
    const rest = new URLSearchParams([...fragment].filter(([key]) => key !== "profile" && key !== "settings"));
    history.replaceState(null, "", Object.assign(new URL(location.href), { hash: String(rest) }));
  }

  // The game asks for its pack once it runs. Starting now lets the two download together.
  const core = load("core");
  shell.load = (name) => (name === "core" ? core : loadPatiently(name));
  const names = /** @type {(keyof Scripts)[]} */ (["backend", "online", "profile", "replays", "settings"]);
  const named = Promise.all(names.map(async (name) => [name, await loadScript(manifest[name])]));
  /** @type {[Glue, unknown[][], Uint8Array, unknown]} */
  const [glue, entries, code] = await Promise.all([loadScript(manifest.glue), named, load("game"), core]);
  scripts = Object.fromEntries(entries);
  await glue.default({ module_or_path: code });
  if (query.has("stepped")) Object.assign(window, { soccar: glue.stepped(shell) });
  else await play(glue);
  if (document.body.dataset.state === "loading") document.body.dataset.state = query.has("stepped") ? "stepped" : "playing";
}

element("reload").onclick = () => location.reload();
start().catch(fail);
