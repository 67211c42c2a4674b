// Where the reader is in a lesson, and how they are taken somewhere else in it.
import { all, the } from "./dom.js";

/** @returns {string} The browser's address, and what is on show, as the program takes them. */
export function whereabouts() {
  return JSON.stringify({ path: location.pathname, fragment: location.hash.slice(1), reading: history.state?.reading, stamp: the("article").dataset.stamp ?? "" });
}

/** @returns {HTMLElement[]} The lesson's own top-level blocks. */
export function blocks() {
  return all("main .blocks > *");
}

/**
 * @param {string | null} anchor
 * @returns {boolean} Whether the page has it.
 */
export function seek(anchor) {
  const named = anchor ? document.getElementById(anchor) : null;
  // A run of levels shares the card of its first.
  const target = named?.matches(".live .later-level") ? the(`.card[data-figure="${named.dataset.card}"]`) : named;
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  target?.scrollIntoView();
  return Boolean(target);
}

/** @returns {number} The index of the first block that can be seen, or −1. */
export function firstSeen() {
  return blocks().findIndex((block) => block.getBoundingClientRect().bottom > 70);
}

/** Marks, in the contents, the section that is being read. */
export function markSection() {
  const current = all("main h2[id]").findLast((heading) => heading.getBoundingClientRect().top < 0.4 * innerHeight);
  for (const item of all("[data-section]")) {
    item.children[0].ariaCurrent = item.dataset.section === current?.id ? "location" : null;
  }
}

/** The list of lessons may be longer than the screen. */
export function showCurrentLesson() {
  const list = the(".scrolls");
  const entry = list.querySelector("[aria-current=page]")?.parentElement;
  const below = (entry?.getBoundingClientRect().bottom ?? 0) - list.getBoundingClientRect().bottom;
  if (below > 0) list.scrollTop += below + 40;
}
