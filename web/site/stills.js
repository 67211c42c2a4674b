// Still pictures that follow the reader's theme, and that the program draws where the site's own will not do.
import { all, root } from "./dom.js";

const SYSTEM_DARK = "(prefers-color-scheme: dark)";

/** @returns {boolean} */
function isDark() {
  return root.dataset.theme ? root.dataset.theme === "dark" : matchMedia(SYSTEM_DARK).matches;
}

/** A `picture` knows only the system's theme, so the reader's own choice is written into its conditions. */
export function followTheme() {
  if (!root.dataset.theme) return;
  for (const source of all("picture > source")) {
    source.dataset.media ??= source.getAttribute("media") ?? "";
    source.setAttribute("media", source.dataset.media.replace(SYSTEM_DARK, isDark() ? "(min-width: 0)" : "(max-width: 0)"));
  }
}

/**
 * Draws a figure as it stands.
 * @param {import("./carom.js").Program} program
 * @param {HTMLElement} figure
 * @param {boolean} isForPaper
 */
export function redraw(program, figure, isForPaper = false) {
  const width = isForPaper ? 720 : Math.min(720, Math.max(figure.clientWidth, 280));
  const svg = program.still(Number(figure.dataset.figure), width, isDark() && !isForPaper);
  const still = Object.assign(document.createElement("div"), { className: "still", innerHTML: svg ?? "" });
  if (svg) figure.querySelector(".still")?.replaceWith(still);
}

/**
 * Draws those that are missing: of a lesson that has no page, or that were never fetched before the network went.
 * @param {import("./carom.js").Program} program
 */
export function fillIn(program) {
  for (const figure of all("figure")) {
    const image = figure.querySelector("img");
    const isMissing = image ? image.complete && image.currentSrc && image.naturalWidth === 0 : figure.querySelector(".still:empty");
    if (isMissing && !root.matches(".live")) redraw(program, figure);
  }
}

/** @param {import("./carom.js").Program} program */
export function prepareForPaper(program) {
  for (const figure of all("figure:has(.still:not(picture)), figure.painted")) {
    redraw(program, figure, true);
    // It gives the settings that the figure opened with.
    figure.querySelector(".painted > figcaption")?.remove();
  }
}
