// A page whose program has loaded: it follows the address, and joins the figures, the forms and the search.
import { Cards, cardWidth } from "./cards.js";
import { all, closest, root, the } from "./dom.js";
import { listenToEditors } from "./editor.js";
import { pickHandIns } from "./host.js";
import { Parts } from "./parts.js";
import { blocks, firstSeen, markSection, seek, whereabouts } from "./places.js";
import { listenToSearch, markWords, reveal } from "./search.js";
import { fillIn, followTheme, prepareForPaper, redraw } from "./stills.js";

export class Visit {
  /** @type {import("./carom.js").Program} */
  #program;
  /** @type {Parts} */
  #parts;
  /** @type {Cards | undefined} */
  #cards;
  #isLesson = false;

  /**
   * @param {import("./carom.js").Program} program
   * @param {import("./easel.js").Easel | undefined} easel There is none without WebGL.
   */
  constructor(program, easel) {
    this.#program = program;
    this.#parts = new Parts(program, (part) => part.matches(".lessons") && markSection());
    this.#cards = easel && new Cards(program, easel, () => this.#parts.refresh());
    this.#follow(true);
    listenToEditors(program);
    listenToSearch(program);

    // A change of the fragment comes as this event too.
    addEventListener("popstate", () => this.#follow(false));
    document.addEventListener("click", (event) => this.#click(event));
    document.addEventListener("paste", (event) => this.#paste(event), { capture: true });
    document.addEventListener("error", () => fillIn(program), { capture: true });
    addEventListener("beforeprint", () => {
      this.#parts.refresh(all("main [data-part]"));
      prepareForPaper(program);
    });
    // The program's copy of the reader's work is from before they left, and they may have done more since.
    let kept = "";
    addEventListener("pagehide", () => (kept = storedWork()));
    addEventListener("pageshow", ({ persisted }) => persisted && kept !== storedWork() && location.reload());
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    addEventListener("scroll", () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.#keepPlace(), 200);
    });
  }

  /** The other lessons wait for the first figure. They are then read one at a time, so that it stays alive. */
  async readTheRest() {
    if (root.matches(".embedded")) return;
    const frame = () => new Promise((resolve) => setTimeout(resolve, 16));
    const isDue = (/** @type {Element} */ card) => card.getBoundingClientRect().top < innerHeight && card.getBoundingClientRect().bottom > 0;
    for (let left = 60; left > 0 && all(".live .card").some(isDue) && !the(".painted"); left--) await frame();
    while (this.#program.readMore()) await new Promise((resolve) => setTimeout(resolve));
    this.#parts.adopt();
  }

  /**
   * @param {HTMLElement} part
   * @param {string} deed
   * @param {string} text
   */
  obey(part, deed, text) {
    this.#parts.obey(part, deed, text);
    if (deed === "close") this.#goHere();
    if (deed === "hand-in") closePopovers();
    if (part.matches(".settings")) this.#followPreferences();
    if (deed === "dark") part.querySelector(text === "true" ? "button.if-dark" : "button.if-light")?.closest("button")?.focus();

    const figure = part.closest(".exercise")?.querySelector("figure");
    if (figure && !this.#cards) redraw(this.#program, figure);
    if (deed === "test") {
      // A case that fails opens in the figure, so some of that is brought onto the screen with the reply.
      const verdict = /** @type {HTMLElement} */ (part.querySelector(".verdict"));
      const hasFailed = verdict.matches(".has-case");
      verdict.style.scrollMarginBottom = hasFailed ? `${Math.min(400, innerHeight / 2)}px` : "";
      verdict.scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {File[]} files Those that have been dropped on the page. */
  async open(files) {
    let isOpen = false;
    for (const file of files) {
      const bytes = await file.arrayBuffer().catch(() => new ArrayBuffer(0));
      isOpen = this.#program.bring(file.name, new Uint8Array(bytes)) || isOpen;
    }
    if (isOpen) this.#goHere();
    this.#parts.adopt();
  }

  /** Shows the lesson that the session has turned to. */
  #goHere() {
    const { url, reading } = JSON.parse(this.#program.here());
    // A lesson that has been dropped again may read the same, and still starts afresh.
    delete the("article").dataset.stamp;
    if (reading === null) location.assign(url);
    this.#go(url, reading);
  }

  /**
   * @param {string} url
   * @param {number | null} reading
   */
  #go(url, reading) {
    if (reading !== null) history.pushState({ reading }, "", url);
    if (reading !== null || new URL(url, location.href).pathname === location.pathname) this.#follow(false);
  }

  /** @param {boolean} isFirst Whether the page has only just loaded, and is already where the browser has put it. */
  #follow(isFirst) {
    /** @type {{leave?: string, show: import("./carom.js").Target}} */
    const { leave, show: target } = JSON.parse(this.#program.route(whereabouts(), this.#cards ? cardWidth() : 0, isFirst));
    if (leave) return location.replace(leave);
    // A program that started as a frame has none of the reader's work.
    if (!isFirst && root.matches(".embedded") && !target.isEmbedded) return location.reload();

    document.title = target.title;
    root.classList.toggle("embedded", target.isEmbedded);
    if (target.article !== null) the("main").innerHTML = target.article;
    this.#isLesson = !target.isFront && !target.isEmbedded;
    this.#followPreferences();
    this.#parts.adopt();
    this.#cards?.adopt();
    fillIn(this.#program);

    // The browser finds a plain anchor by itself, and keeps the place when the reader goes back.
    const isPlain = target.article === null && !target.isFront && document.querySelector(":target:not(.later-level)");
    const isMoved = target.article !== null || (!isPlain && (!isFirst || scrollY === 0));
    if (isMoved && !seek(target.anchor) && target.article !== null) scrollTo(0, 0);
    this.#showFound();
    this.#keepPlace();
  }

  /** A link from the results of a search says what was looked for, and where it is. */
  #showFound() {
    const options = new URLSearchParams(location.search);
    const typed = options.get("q");
    const block = blocks()[Number(options.get("block"))];
    if (typed === null || block === undefined) return;
    markWords(this.#program, typed);
    reveal(this.#program, typed, block);
    block.scrollIntoView();
    history.replaceState(history.state, "", location.pathname + location.hash);
  }

  #keepPlace() {
    if (this.#isLesson && firstSeen() >= 0) this.#program.readTo(firstSeen());
  }

  #followPreferences() {
    const { dark, zoom } = JSON.parse(this.#program.preferences());
    if (dark !== null) root.dataset.theme = dark ? "dark" : "light";
    root.style.fontSize = `${100 * zoom}%`;
    followTheme();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const link = /** @type {HTMLAnchorElement | null} */ (closest(event, "a"));
    const purpose = closest(event, "[data-stage]")?.dataset.stage;
    if (purpose) {
      closePopovers();
      this.#keepPlace();
      this.#program.setStage(purpose);
      this.#cards?.openStage();
    } else if (closest(event, ".open-work")) {
      void pickHandIns().then((files) => this.open(files).then(() => files.length > 0 && closePopovers()));
    } else if (link?.matches(".handout")) {
      link.href = URL.createObjectURL(new Blob([this.#program.handout()], { type: "text/html" }));
    } else if (link?.dataset.reading && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      this.#go(link.href, Number(link.dataset.reading));
    }
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const url = this.#program.linked(event.clipboardData?.getData("text") ?? "");
    if (url && !closest(event, "input, textarea") && !root.matches(".embedded")) location.assign(url);
  }
}

/** Puts away any dialog, and on a phone the contents. */
function closePopovers() {
  for (const popover of all(":popover-open")) popover.hidePopover();
}

/** @returns {string} All of it but the reader's place, which changes on every page. */
function storedWork() {
  try {
    const progress = JSON.parse(localStorage.getItem("carom/progress.json") ?? "{}");
    return JSON.stringify([{ ...progress, places: null, last_lesson: null }, localStorage.getItem("carom/exercises.json"), localStorage.getItem("carom/answers.json")]);
  } catch {
    return "";
  }
}
