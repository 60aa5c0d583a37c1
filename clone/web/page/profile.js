// Keeps the player's profile in the browser's storage, and brings one in from a file or from the site's http:// address.

const PROFILE_KEY = "soccar-profile";
/** The last profile that the http:// address handed over. It does so at every visit. */
const HANDED_KEY = "soccar-profile-handed";
const MOST_BYTES = 1 << 20;

/** @type {string | undefined} */
let handed;
let hasAskedToLast = false;

export const read = () => localStorage.getItem(PROFILE_KEY) ?? undefined;

/** @param {string} text */
export function write(text) {
  localStorage.setItem(PROFILE_KEY, text);
  // Otherwise a browser may clear it, as Safari does after a week without a visit.
  if (!hasAskedToLast) navigator.storage?.persist?.().catch(() => {});
  hasAskedToLast = true;
}

/** @param {string} label */
export function setAside(label) {
  let number = 1;
  while (localStorage.getItem(`${PROFILE_KEY}-${label}-${number}`) !== null) number++;
  localStorage.setItem(`${PROFILE_KEY}-${label}-${number}`, read() ?? "");
  return `${PROFILE_KEY}-${label}-${number} in this site's local storage`;
}

/**
 * Call it before the game reads the profile. One that is here already is replaced only if the player agrees.
 * @param {string | null} text
 */
export function receive(text) {
  try {
    if (!text || text === localStorage.getItem(HANDED_KEY)) return;
    if (read() !== undefined) return void (handed = text);
    write(text);
    localStorage.setItem(HANDED_KEY, text);
  } catch {
    // Storage is forbidden, and the game will say so.
  }
}

/** @param {Controller} controller */
export function connect(controller) {
  return {
    /** @param {File} file */
    async open(file) {
      if (file.size > MOST_BYTES) controller.notify(`That file is not a profile: the limit for one is ${MOST_BYTES >> 20} MB.`);
      else controller.import_profile(await file.text());
    },
    report() {
      if (handed === undefined || document.body.dataset.screen !== "main-menu") return;
      const text = handed;
      handed = undefined;
      controller.import_profile(text);
      localStorage.setItem(HANDED_KEY, text);
    },
  };
}
