// The unseen controls over a canvas. `src/app/web/mirror.rs` writes them, and this passes on what is done to them.
import { all, closest } from "./dom.js";
import { morph } from "./morph.js";

/** @typedef {import("./easel.js").Easel} Easel */

const CONTROL = ".mirror > :not(span)";
const FIELD = ".mirror > :is(input, textarea)";

/**
 * @param {HTMLElement} holder
 * @param {string} widget
 * @returns {HTMLElement | null}
 */
function control(holder, widget) {
  return holder.querySelector(`${CONTROL}[data-widget="${widget}"]`);
}

/**
 * @param {Easel} easel
 * @param {HTMLElement} holder
 * @param {import("./carom.js").Report} report
 */
export function reflect(easel, holder, { mirror: html, focus, isBusy }) {
  const mirror = holder.querySelector(".mirror") ?? easel.element.insertAdjacentElement("afterend", document.createElement("div"));
  if (mirror === null) return;
  mirror.className = "mirror";
  const hadFocus = mirror.contains(document.activeElement);
  morph(mirror, html);
  mirror.ariaBusy = isBusy ? "true" : null;
  if (isBusy) return;

  // egui moves the focus too, such as from a point to its fields.
  if (hadFocus && focus !== easel.focus) control(holder, focus)?.focus();
  if (hadFocus && !holder.contains(document.activeElement)) easel.canvas.focus({ preventScroll: true });
  easel.focus = focus;
  for (const field of /** @type {HTMLInputElement[]} */ (all(FIELD, holder))) {
    const isInUse = field === document.activeElement && field.dataset.widget === focus;
    if (!isInUse && field.value !== field.defaultValue) field.value = field.defaultValue;
  }
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key is for the widget, and not for the browser or the field.
 */
function isForWidget(event) {
  const { key } = event;
  if (closest(event, FIELD)) return key === "Escape" || (key === "Enter" && !closest(event, "textarea"));
  if (event.ctrlKey || event.metaKey) return /^[zy]$/i.test(key);
  if (key.startsWith("Page")) return closest(event, ".stage, [role=application]") !== null;
  return !event.altKey && !/^(Tab|Home|End|F\d+|[/?[\]])$/.test(key);
}

/**
 * @param {(target: Element) => Easel | undefined} easelAt The one in the figure that this element is in.
 */
export function listen(easelAt) {
  /**
   * @template {keyof DocumentEventMap} Name
   * @param {Name} name
   * @param {string} selector
   * @param {(easel: Easel, target: HTMLElement, event: DocumentEventMap[Name]) => void} act
   */
  const on = (name, selector, act) => {
    const hear = (/** @type {DocumentEventMap[Name]} */ event) => {
      const target = closest(event, selector);
      const easel = target && easelAt(target);
      if (easel) act(easel, target, event);
    };
    document.addEventListener(name, hear, { capture: true });
  };

  on("focusin", CONTROL, (easel, { dataset }) => easel.giveFocus(dataset.widget ?? ""));
  on("focusout", `${CONTROL}, .easel`, (easel, _, { relatedTarget }) => {
    const staysInside = relatedTarget instanceof Node && easel.holder?.contains(relatedTarget) && relatedTarget !== easel.holder;
    // It comes in the middle of a frame if eframe itself has moved the focus.
    if (!staysInside) queueMicrotask(() => easel.element.contains(document.activeElement) || easel.tell({ kind: "blur" }));
  });
  on("click", ".mirror > button", (easel, { dataset }) => easel.tell({ kind: "click", widget: dataset.widget }));
  on("input", FIELD, (easel, field) => {
    const { widget } = field.dataset;
    if (easel.focus !== widget) easel.giveFocus(widget ?? "");
    easel.tell({ kind: "type", widget, text: /** @type {HTMLInputElement} */ (field).value });
    // A screen reader can set a value without ever giving its field the focus.
    if (field !== document.activeElement) easel.tell({ kind: "blur" });
  });
  for (const name of /** @type {const} */ (["keydown", "keyup"])) {
    on(name, CONTROL, (easel, _, event) => {
      if (!isForWidget(event)) return;
      event.preventDefault();
      const { key, shiftKey: shift, altKey: alt } = event;
      easel.tell({ kind: "key", key, isDown: name === "keydown", shift, alt, command: event.ctrlKey || event.metaKey });
    });
  }

  // After a click the canvas has the keys. Tab goes on from the widget's own control, and spare arrows scroll.
  on("keydown", ".easel", (easel, _, event) => {
    const current = easel.holder && control(easel.holder, easel.focus);
    const isSpare = !current && event.key.startsWith("Arrow") && !closest(event, ".stage");
    if (event.key === "Tab" || isSpare) event.stopPropagation();
    if (event.key === "Tab") current?.focus({ preventScroll: true });
  });
}
