// A canvas with eframe running on it, which can be moved from one figure to another.

/** @typedef {import("./carom.js").Report} Report */

export class Easel {
  element = Object.assign(document.createElement("div"), { className: "easel" });
  canvas = this.element.appendChild(document.createElement("canvas"));
  /** @type {import("./carom.js").Painter | undefined} */
  painter;
  /**
   * The figure or the stage that it is in.
   * @type {HTMLElement | undefined}
   */
  holder;
  /** The widget that has the focus. */
  focus = "";
  isLost = false;

  /**
   * The program is handed this same context. It smooths its own edges, so multisampling would only cost time.
   * @returns {boolean} Whether the browser has WebGL.
   */
  prepare() {
    return ["webgl2", "webgl"].some((kind) => this.canvas.getContext(kind, { antialias: false, preserveDrawingBuffer: true }));
  }

  /**
   * It starts off the page, where eframe cannot take the reader's focus.
   * @param {import("./carom.js").Program} program
   * @param {(holder: HTMLElement, report: Report) => void} onFrame
   */
  async start(program, onFrame) {
    // The program is still in its frame, and cannot be called until that ends.
    const later = (/** @type {string} */ json) => queueMicrotask(() => this.holder && onFrame(this.holder, JSON.parse(json)));
    this.painter = await program.painter(this.canvas, later);

    // The mirror has the stops for the Tab key. The field is the one through which eframe hears typing.
    this.canvas.tabIndex = -1;
    Object.assign(this.element.querySelector("input") ?? {}, { tabIndex: -1, ariaLabel: "Typing in the figure" });
    // A touch comes as a pointer first, when egui cannot yet tell that it may be a swipe.
    this.element.addEventListener("pointerdown", (event) => event.pointerType === "touch" && event.stopPropagation(), { capture: true });
    this.canvas.addEventListener("touchmove", (event) => event.cancelable && this.painter?.isHeld() && event.preventDefault(), { passive: false });
  }

  /**
   * @param {HTMLElement} holder
   * @param {object} job
   */
  show(holder, job) {
    if (this.holder !== holder) holder.insertBefore(this.element, holder.querySelector(".mirror, figcaption"));
    this.holder = holder;
    this.painter?.show(JSON.stringify(job));
  }

  /** @param {object} input */
  tell(input) {
    this.painter?.tell(JSON.stringify(input));
  }

  /** @param {string} widget */
  giveFocus(widget) {
    this.focus = widget;
    this.tell({ kind: "focus", widget });
  }

  /** It leaves a copy of its last frame behind, so that the figure is never blank. */
  leave() {
    if (this.holder?.matches("figure.painted") && !this.holder.querySelector(".frozen")) {
      const { width, height } = this.canvas;
      const copy = Object.assign(document.createElement("canvas"), { className: "frozen", width, height });
      if (this.isLost) this.holder.classList.remove("painted");
      else this.element.before(copy);
      if (width > 0 && height > 0) copy.getContext("2d")?.drawImage(this.canvas, 0, 0);
    }
    this.holder = undefined;
    this.element.remove();
    this.painter?.show(JSON.stringify({ kind: "idle" }));
  }
}
