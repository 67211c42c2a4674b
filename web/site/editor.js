// The keys of an exercise's editor. The program does the indenting, and the browser the undoing.
import { closest, root } from "./dom.js";

/**
 * Changes the code as typing would, so that it can be undone. The program is not told.
 * @param {HTMLTextAreaElement} field
 * @param {string[]} code What is to come before the selection, the selection and what is to come after it.
 */
export function replaceCode(field, [before, selected, after]) {
  const code = before + selected + after;
  const active = document.activeElement;
  if (field.value !== code && field.form?.contains(active)) {
    root.classList.add("replacing");
    field.focus({ preventScroll: true });
    field.select();
    document.execCommand("insertText", false, code);
    root.classList.remove("replacing");
    if (active instanceof HTMLElement) active.focus({ preventScroll: true });
  }
  if (field.value !== code) field.value = code;
  if (field === active) field.setSelectionRange(before.length, before.length + selected.length);
}

/** @param {import("./carom.js").Program} program */
export function listenToEditors(program) {
  /**
   * Tab indents only once the student has typed or clicked there. Until then it goes on down the page.
   * @type {Element | null}
   */
  let inUse = null;
  const editorOf = (/** @type {Event} */ event) => /** @type {HTMLTextAreaElement | null} */ (closest(event, ".editor textarea"));
  for (const name of ["input", "click"]) document.addEventListener(name, (event) => (inUse = editorOf(event)));
  document.addEventListener("focusout", () => (inUse = null));

  document.addEventListener("keydown", (event) => {
    const field = editorOf(event);
    const test = field?.form?.querySelector("button");
    if (!field || !test || event.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) test.click();
    else if (event.key === "Escape") test.focus();
    else if (event.key === "Tab" && inUse === field) indent(field, event.shiftKey ? "Untab" : "Tab", "");
    else return;
    event.preventDefault();
  });
  // A phone's keyboard sends no keys, so these are known by what they would put in.
  document.addEventListener("beforeinput", (event) => {
    const field = editorOf(event);
    const isEnter = event.inputType === "insertLineBreak";
    if (!field || !event.cancelable || !(isEnter || (event.inputType === "insertText" && event.data === "}"))) return;
    event.preventDefault();
    indent(field, isEnter ? "Enter" : "}", isEnter ? "\n" : "}");
  });
  document.addEventListener("click", (event) => {
    const button = closest(event, "[data-edit]");
    button?.closest("form")?.querySelector("textarea")?.focus({ preventScroll: true });
    if (button) document.execCommand(button.dataset.edit ?? "");
  });

  /**
   * @param {HTMLTextAreaElement} field
   * @param {string} key
   * @param {string} typed What the key puts in place of the selection, if anything.
   */
  function indent(field, key, typed) {
    const { value, selectionStart: start, selectionEnd: end } = field;
    replaceCode(field, program.indent(key, value.slice(0, start) + typed, typed ? "" : value.slice(start, end), value.slice(end)));
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
