// Keeps the parts of a page as the program has them, and tells it what is done in their forms.
import { copy } from "./clipboard.js";
import { all, closest, root } from "./dom.js";
import { replaceCode } from "./editor.js";
import { morph } from "./morph.js";

/** @typedef {import("./carom.js").Program} Program */

/**
 * A live line never gives up room, or the figure under it would move as it was dragged.
 * @param {HTMLElement} line
 */
function holdRoom(line) {
  const values = all(".value", line).map((value) => ({ value, width: value.getBoundingClientRect().width }));
  const paragraph = line.closest("p");
  if (paragraph) paragraph.style.minHeight = `${paragraph.getBoundingClientRect().height}px`;
  for (const { value, width } of values) value.style.minWidth = `${width}px`;
}

/** The room that was held is for a column of the old width. */
function letGoOfRoom() {
  for (const element of all("main p[style*=min-height], .value[style]")) element.removeAttribute("style");
}

export class Parts {
  /**
   * Working out a part may start its figure, so only those near the screen are kept fresh.
   * @type {Set<Element>}
   */
  #near = new Set();
  #nearness = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) this.#near[isIntersecting ? "add" : "delete"](target);
      this.refresh();
    },
    { rootMargin: "600px 0px" },
  );
  /** @type {Program} */
  #program;
  /** @type {(part: HTMLElement) => void} */
  #onChange;

  /**
   * @param {Program} program
   * @param {(part: HTMLElement) => void} onChange
   */
  constructor(program, onChange) {
    this.#program = program;
    this.#onChange = onChange;
    addEventListener("resize", letGoOfRoom);
    for (const name of ["pointerover", "focusin"]) {
      document.addEventListener(name, (event) => this.#light(closest(event, ".tie")?.dataset.link), { capture: true });
    }
  }

  /** Takes on the parts of a new article. */
  adopt() {
    this.#nearness.disconnect();
    this.#near.clear();
    for (const part of all("main [data-part]")) this.#nearness.observe(part);
    this.refresh(all("body > :not(main) [data-part], .tabs, .exercise > form, .ending, .front"));
  }

  /** @param {Iterable<Element>} parts */
  refresh(parts = [...this.#near, ...all("body > :not(main) [data-part]")]) {
    for (const part of /** @type {Iterable<HTMLElement>} */ (parts)) {
      const html = this.#program.part(part.dataset.part ?? "");
      if (html === undefined || !morph(part, html)) continue;
      if (part.matches(".line")) holdRoom(part);
      const field = part.querySelector("textarea");
      if (field && field.value !== field.defaultValue) replaceCode(field, [field.defaultValue, "", ""]);
      this.#onChange(part);
    }
  }

  /**
   * @param {HTMLElement} part
   * @param {string} deed
   * @param {string} text
   */
  obey(part, deed, text) {
    this.#program.obey(part.dataset.part ?? "", deed, text);
    if (deed === "close") return;
    this.refresh([part, ...(deed === "tab" ? all(".tabs") : [])]);
    this.refresh();
  }

  /** @type {string | undefined} */
  #lit;

  /** @param {string | undefined} link */
  #light(link) {
    if (link !== this.#lit) this.#program.light(link === undefined ? undefined : Number(link));
    this.#lit = link;
  }
}

/**
 * Listens from the start, so that nothing that the reader does while the program loads is lost.
 * @param {(part: HTMLElement, deed: string, text: string) => void} obey
 */
export function listenToForms(obey) {
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    if (!button?.name || button.ariaDisabled === "true") return;
    obey(form, button.name, button.value || new FormData(form).getAll("text").join("\n"));
  });
  document.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement | null} */ (closest(event, "[data-typing]"));
    if (field?.form && !root.matches(".replacing")) obey(field.form, field.dataset.typing ?? "", field.value);
  });
  document.addEventListener("click", async (event) => {
    const button = closest(event, ".copy");
    if (!button) return;
    button.textContent = (await copy(`${button.parentElement?.querySelector("code")?.textContent}\n`)) ? "Copied" : "Failed";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
}
