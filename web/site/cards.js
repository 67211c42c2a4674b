// Brings figures to life as they near the screen. A browser allows only 8 to 16 WebGL contexts, so a few are shared.
import { all, closest, root, the } from "./dom.js";
import { Easel } from "./easel.js";
import { listen, reflect } from "./mirror.js";

const MOST_EASELS = 5;
/** A card that has shrunk by less than a row of controls keeps its room, in points. */
const SLACK = 45;

/**
 * @param {HTMLElement} card
 * @param {string} name
 * @returns {number} One of the style sheet's variables.
 */
function variable(card, name) {
  return parseFloat(getComputedStyle(card).getPropertyValue(name));
}

/** @returns {number} The width that cards are laid out at, in points. */
export function cardWidth() {
  const probe = the("main").appendChild(Object.assign(document.createElement("div"), { className: "card" }));
  const width = variable(probe, "--width");
  probe.remove();
  return width;
}

export class Cards {
  /** @type {Easel[]} */
  #easels = [];
  /** @type {Set<Element>} */
  #near = new Set();
  /**
   * The one that the reader last pointed at or was in, which always gets an easel.
   * @type {HTMLElement | null}
   */
  #favourite = null;
  #hasStage = false;
  #isStarting = false;
  /** @type {import("./carom.js").Program} */
  #program;
  /** @type {() => void} */
  #onFrame;
  /** @type {Easel | undefined} */
  #spare;

  #nearness = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) this.#near[isIntersecting ? "add" : "delete"](target);
      this.#share();
    },
    { rootMargin: "300px 0px" },
  );
  #sizes = new ResizeObserver(() => requestAnimationFrame(() => this.#share()));

  /**
   * @param {import("./carom.js").Program} program
   * @param {Easel} first One that has been prepared.
   * @param {() => void} onFrame
   */
  constructor(program, first, onFrame) {
    this.#program = program;
    this.#spare = first;
    this.#onFrame = onFrame;
    this.#sizes.observe(the("main"));
    addEventListener("resize", () => this.#share());
    for (const name of ["pointerover", "focusin"]) {
      document.addEventListener(name, (event) => this.#favour(closest(event, ".card")), { capture: true });
    }
    listen((target) => this.#easels.find((it) => it.holder?.contains(target)));
  }

  /** Takes on the figures of a new article, or the same ones again. */
  adopt() {
    this.#nearness.disconnect();
    this.#near.clear();
    this.#setStage(false);
    for (const easel of this.#easels.filter((it) => !it.holder?.isConnected)) easel.leave();
    for (const card of all(".card")) {
      // The Tab key stops here even before the card has any controls, and so brings it to life.
      card.tabIndex = 0;
      this.#nearness.observe(card);
    }
  }

  /** Shows what the program has put on the stage. */
  openStage() {
    this.#setStage(true);
  }

  /** @param {HTMLElement | null} card */
  #favour(card) {
    if (card === null || card === this.#favourite) return;
    this.#favourite = card;
    if (card.contains(document.activeElement)) this.#near.add(card);
    this.#share();
  }

  /** @returns {HTMLElement[]} What should have an easel, the most deserving first. */
  #wanted() {
    if (this.#hasStage) return [the(".stage")];
    const distance = (/** @type {Element} */ card) => {
      const { top, bottom } = card.getBoundingClientRect();
      return card === this.#favourite ? 0 : 1 + Math.max(0, top - innerHeight / 2, innerHeight / 2 - bottom);
    };
    const near = /** @type {HTMLElement[]} */ ([...this.#near]);
    return near.sort((a, b) => distance(a) - distance(b)).slice(0, MOST_EASELS);
  }

  /**
   * @param {HTMLElement} holder
   * @returns {object}
   */
  #job(holder) {
    if (!holder.matches(".card")) return { kind: "stage" };
    // A frame on another page may have any width, and nothing under its figure can move.
    if (root.matches(".embedded")) holder.style.setProperty("--width", `${Math.max(60, holder.clientWidth)}`);
    return { kind: "card", figure: Number(holder.dataset.figure), width: variable(holder, "--width"), window: [innerWidth, innerHeight] };
  }

  #share() {
    const wanted = this.#wanted();
    for (const easel of this.#easels) {
      if (easel.holder && !wanted.includes(easel.holder)) easel.leave();
    }
    for (const holder of wanted) {
      const easel = this.#easels.find((it) => it.holder === holder) ?? this.#easels.find((it) => !it.holder);
      if (easel === undefined) return void this.#addEasel();
      const isNew = easel.holder !== holder;
      easel.show(holder, this.#job(holder));
      const focused = holder.querySelector(".mirror > :focus");
      if (isNew && focused) easel.giveFocus(focused.getAttribute("data-widget") ?? "");
      if (isNew && this.#hasStage) easel.canvas.focus();
    }
  }

  async #addEasel() {
    if (this.#isStarting) return;
    const easel = this.#spare ?? new Easel();
    this.#spare = undefined;
    if (!easel.prepare()) return;
    this.#isStarting = true;
    try {
      await easel.start(this.#program, (holder, report) => this.#painted(easel, holder, report));
    } finally {
      this.#isStarting = false;
    }
    easel.canvas.addEventListener("webglcontextlost", () => {
      easel.isLost = true;
      easel.leave();
      easel.painter?.destroy();
      this.#easels = this.#easels.filter((it) => it !== easel);
      setTimeout(() => this.#share(), 200);
    });
    this.#easels.push(easel);
    // The figures that have an easel are drawn before the next one is started.
    this.#isStarting = true;
    this.#share();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    this.#isStarting = false;
    this.#share();
  }

  /**
   * @param {Easel} easel
   * @param {HTMLElement} holder
   * @param {import("./carom.js").Report} report
   */
  #painted(easel, holder, report) {
    if (holder.matches(".card")) {
      const reserved = variable(holder, "--height");
      const fits = report.height <= reserved + 1 && report.height > reserved - SLACK;
      const now = fits ? "" : `${Math.ceil(report.height)}`;
      // A size that changed inside a resize observer would not be reported until the next frame.
      if (now !== holder.style.getPropertyValue("--now")) requestAnimationFrame(() => holder.style.setProperty("--now", now));
      if (!root.querySelector(".painted")) performance.mark("carom-ready");
      holder.classList.add("painted");
      holder.querySelector(".frozen")?.remove();
    }
    reflect(easel, holder, report);
    this.#onFrame();
    // The frame has yet to be painted, and the card needs it to leave behind.
    if (report.hasStage !== this.#hasStage) setTimeout(() => this.#setStage(report.hasStage));
  }

  /** @type {HTMLElement | null | undefined} */
  #returnTo;

  /** @param {boolean} hasStage */
  #setStage(hasStage) {
    if (hasStage === this.#hasStage) return;
    this.#hasStage = hasStage;
    const active = /** @type {HTMLElement | null} */ (document.activeElement);
    if (hasStage) this.#returnTo = active?.matches(".mirror > *, button") ? active : active?.closest("figure");
    for (const part of all("body > :not(.stage)")) part.inert = hasStage;
    the(".stage").hidden = !hasStage;
    this.#share();
    if (hasStage) return;
    the(".stage").replaceChildren();
    this.#returnTo?.focus({ preventScroll: true });
  }
}
