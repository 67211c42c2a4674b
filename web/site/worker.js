// Runs a second copy of the program, which does one export and posts back the files.
import start from "./carom.js";

onmessage = async ({ data: { module, order } }) => {
  /** @type {{name: string, bytes: Uint8Array}[]} */
  const files = [];
  let problem = "";
  let delivery = "";
  const caromHost = {
    takeOrder: () => order,
    tellProgress: (/** @type {number} */ done, /** @type {number} */ total) => postMessage({ done, total }),
    download: (/** @type {string} */ name, /** @type {Uint8Array} */ bytes) => files.push({ name, bytes: bytes.slice() }),
    deliver: (/** @type {string} */ json) => (delivery = json),
    fail: (/** @type {string} */ message) => (problem = message),
  };
  Object.assign(globalThis, { caromHost });
  await start({ module_or_path: module }).catch((error) => (problem = `the export failed: ${error.message}`));
  postMessage(problem ? { problem } : { files, delivery });
};
