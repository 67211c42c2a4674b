// Does for the program what only a page can. `src/app/host/page.rs` declares these calls.
import { copy, copyPicture } from "./clipboard.js";

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  csv: "text/csv",
  gif: "image/gif",
  html: "text/html",
  json: "application/json",
  md: "text/markdown",
  pdf: "application/pdf",
  png: "image/png",
  pptx: "application/vnd.openxmlformats-officedocument.presentationml.presentation",
  svg: "image/svg+xml",
  xml: "application/xml",
};

/**
 * The address of each file that the program has fetched.
 * @type {string[]}
 */
export const fetched = [];

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: MEDIA_TYPES[name.slice(name.lastIndexOf(".") + 1)] }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} url
 * @param {number} seconds
 * @returns {Promise<ArrayBuffer>}
 */
function fetchFile(url, seconds) {
  const request = fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(1000 * seconds) })
    .then((response) => {
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      fetched.push(response.url);
      return response.arrayBuffer();
    })
    .catch((problem) => {
      throw ["TimeoutError", "AbortError"].includes(problem.name) ? new Error(`it did not come within ${seconds} s`) : problem;
    });
  // The program waits for its files in turn, so this one may fail before it listens.
  request.catch(() => {});
  return request;
}

/**
 * Has a second copy of the program do an export, and downloads what it makes.
 * @param {WebAssembly.Module} module
 * @param {string} order
 * @param {(done: number, total: number) => boolean} goesOn
 * @returns {Promise<string>} Its delivery.
 */
async function runOrder(module, order, goesOn) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let counts = { done: 0, total: 0 };
  let timer = 0;
  /** @type {{files: {name: string, bytes: Uint8Array<ArrayBuffer>}[], delivery: string}} */
  const { files, delivery } = await new Promise((resolve, reject) => {
    timer = setInterval(() => goesOn(counts.done, counts.total) || reject("stopped, and nothing was written"), 100);
    worker.onerror = () => reject("the export could not be started");
    worker.onmessage = ({ data }) => {
      if (data.problem) reject(data.problem);
      else if (data.files) resolve(data);
      else counts = data;
    };
    worker.postMessage({ module, order });
  }).finally(() => {
    clearInterval(timer);
    worker.terminate();
  });
  for (const { name, bytes } of files) {
    download(name, bytes);
    // Browsers drop downloads that come in a burst.
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
  return delivery;
}

/** @returns {Promise<File[]>} The hand-ins that the reader picks. */
export function pickHandIns() {
  const field = Object.assign(document.createElement("input"), { type: "file", accept: ".json", multiple: true });
  return new Promise((resolve) => {
    field.addEventListener("change", () => resolve([...(field.files ?? [])]));
    field.addEventListener("cancel", () => resolve([]));
    field.click();
  });
}

/** @returns {Promise<string | undefined>} */
async function chooseFiles() {
  const read = async (/** @type {File} */ file) => ({ name: file.name, text: await file.text().catch(() => "") });
  const files = await Promise.all((await pickHandIns()).map(read));
  return files.length > 0 ? JSON.stringify(files) : undefined;
}

/** @param {boolean} fills */
function fillScreen(fills) {
  // Where this is refused, the figure still fills the tab.
  (fills ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
}

/**
 * @param {string} key
 * @param {string | undefined} text With none, the key is removed.
 */
function keep(key, text) {
  if (text === undefined) localStorage.removeItem(key);
  else localStorage.setItem(key, text);
}

/** @param {WebAssembly.Module} module The program, for its workers. */
export function serve(module) {
  const caromHost = {
    chooseFiles,
    copy,
    copyPicture,
    download,
    fetchFile,
    fillScreen,
    keep,
    recall: (/** @type {string} */ key) => localStorage.getItem(key),
    runOrder: runOrder.bind(null, module),
    site: () => new URL(".", location.href).href,
    takeOrder: () => undefined,
  };
  Object.assign(globalThis, { caromHost });
}
