// Changes an element into new HTML bit by bit, so that the focus, a selection and what has been typed all stay.

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * @param {Element} element
 * @param {string} html What is to be inside it.
 * @returns {boolean} Whether that is new.
 */
export function morph(element, html) {
  if (shown.get(element) === html) return false;
  shown.set(element, html);
  morphChildren(element, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  return true;
}

/**
 * @param {Node} node
 * @returns {string} Two nodes with the same key stand for the same thing.
 */
function key(node) {
  return node.nodeName + (node instanceof Element ? (node.getAttribute("data-widget") ?? "") : "");
}

/**
 * @param {Element} old
 * @param {Node} fresh
 */
function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  const keys = new Set(wanted.map(key));
  for (const child of [...old.childNodes]) {
    if (!keys.has(key(child))) child.remove();
  }
  /** @type {Node | null} */
  let next = old.firstChild;
  for (const child of wanted) {
    if (next === null || key(next) !== key(child)) {
      old.insertBefore(child, next);
    } else {
      morphNode(next, child);
      next = next.nextSibling;
    }
  }
  while (old.childNodes.length > wanted.length) old.lastChild?.remove();
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function morphNode(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // A fold is the reader's to open. A word keeps its colour while its mark is not drawn, and a number its room.
  const kept = old.matches("details") ? "open" : old.matches(".tie, .value") ? "style" : "";
  for (const name of old.getAttributeNames()) {
    if (name !== kept && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}
