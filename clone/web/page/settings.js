// Typed settings, and the dialog in which they are edited.

const SETTINGS_KEY = "soccar-settings";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const dialog = /** @type {HTMLDialogElement} */ (element("settings"));
const editor = /** @type {HTMLTextAreaElement} */ (element("editor"));

export const isOpen = () => dialog.open;

/** @param {unknown} cause */
export function complain(cause) {
  element("complaint").textContent = cause instanceof Error ? cause.message : String(cause);
}

/**
 * Storage can be forbidden, and what it holds can be wrong. They are then empty, and the game starts anyway.
 * @param {Glue} glue
 * @param {string | null} handed Those of the site's http:// address.
 */
export function read(glue, handed) {
  editor.value = glue.spell_out("");
  try {
    if (handed && localStorage.getItem(SETTINGS_KEY) === null) localStorage.setItem(SETTINGS_KEY, handed);
    const kept = localStorage.getItem(SETTINGS_KEY) ?? "";
    editor.value = kept || editor.value;
    return glue.spell_out(kept);
  } catch (cause) {
    complain(cause);
    return "";
  }
}

/**
 * Shows the button that opens the dialog, and opens it now if there is a complaint.
 * @param {Glue} glue
 * @param {Controller} controller
 */
export function offer(glue, controller) {
  const open = () => {
    controller.set_paused(true);
    dialog.showModal();
    editor.setSelectionRange(0, 0);
    editor.scrollTop = 0;
  };
  Object.assign(element("open"), { hidden: false, onclick: open });
  element("apply").onclick = () => {
    try {
      glue.spell_out(editor.value);
      localStorage.setItem(SETTINGS_KEY, editor.value);
      location.reload();
    } catch (cause) {
      complain(cause);
    }
  };
  element("defaults").onclick = () => {
    editor.value = glue.spell_out("");
    complain("");
  };
  dialog.onclose = () => {
    element("open").blur();
    controller.set_paused(false);
  };
  if (element("complaint").textContent) open();
}
