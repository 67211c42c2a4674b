// Small things that every module does to the page.

export const root = document.documentElement;

/**
 * An element that every page has.
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function the(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * What an event happened in.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function closest({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * Tells the reader of something that the program cannot.
 * @param {string} message
 */
export function tell(message) {
  const words = Object.assign(document.createElement("p"), { textContent: message });
  const button = Object.assign(document.createElement("button"), { textContent: "Dismiss" });
  button.addEventListener("click", () => the(".trouble").replaceChildren());
  the(".trouble").replaceChildren(words, button);
}
