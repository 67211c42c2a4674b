// The search of every lesson, and the marks on the words that it has found.
import { all, the } from "./dom.js";

/** @typedef {import("./carom.js").Program} Program */

/** @param {Program} program */
export function listenToSearch(program) {
  const field = /** @type {HTMLInputElement} */ (the(".search input"));
  const show = () => (the(".results").innerHTML = field.value.trim() && program.search(field.value));
  field.addEventListener("input", () => {
    show();
    markWords(program, field.value);
  });
  the(".search").addEventListener("submit", () => all(".results a")[0]?.click());
  addEventListener("keydown", ({ key }) => key === "Escape" && markWords(program, ""));
  show();
}

/**
 * @param {Program} program
 * @param {string} typed
 */
export function markWords(program, typed) {
  const ranges = [];
  const walker = document.createTreeWalker(the("main"), NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node && typed.trim(); node = walker.nextNode()) {
    const text = node.nodeValue ?? "";
    if (!program.touches(typed, text) || node.parentElement?.closest(".mirror")) continue;
    for (const { 0: word, index } of text.matchAll(/[\p{L}\p{N}]+/gu)) {
      if (!program.touches(typed, word)) continue;
      ranges.push(new StaticRange({ startContainer: node, startOffset: index, endContainer: node, endOffset: index + word.length }));
    }
  }
  CSS.highlights?.set("found", new Highlight(...ranges));
  for (const element of all(".found")) element.classList.remove("found");
}

/**
 * Opens whatever hides the words in the block that a search has led to.
 * @param {Program} program
 * @param {string} typed
 * @param {HTMLElement} block
 */
export function reveal(program, typed, block) {
  const hasWords = (/** @type {Element} */ element) => program.touches(typed, element.textContent ?? "");
  for (const fold of [block, ...all("details", block)]) {
    if (fold instanceof HTMLDetailsElement && !fold.closest("form") && hasWords(fold)) fold.open = true;
  }
  for (const tabs of [block, ...all(".tabs", block)].filter((it) => it.matches(".tabs"))) {
    const found = all(".tab", tabs).filter(hasWords);
    if (found.every((it) => it.matches(".without-script"))) found[0]?.classList.remove("without-script");
  }
  // The words of a figure are in its picture, so the whole card is marked.
  block.classList.toggle("found", block.matches("figure"));
}
