// The clipboard. Each call says whether the browser really did it.

/**
 * @param {string} text
 * @returns {Promise<boolean>}
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard, and a frame may be denied it.
    const active = document.activeElement;
    const field = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text }));
    // Off the page's flow, selecting it does not scroll.
    Object.assign(field.style, { position: "fixed", top: "0", opacity: "0" });
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    if (active instanceof HTMLElement) active.focus({ preventScroll: true });
    if (!isCopied) prompt("Copy this:", text);
    return isCopied;
  }
}

/**
 * @param {Uint8Array<ArrayBuffer>} png
 * @returns {Promise<boolean>}
 */
export async function copyPicture(png) {
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": new Blob([png], { type: "image/png" }) })]);
    return true;
  } catch {
    return false;
  }
}
