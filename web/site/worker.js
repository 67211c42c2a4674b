// Runs a second copy of the program, which does one export and posts back the files.
import start from "./carom.js";

onmessage = async ({ data: { module, order } }) => {
  const files = [];
  let problem;
  globalThis.caromHost = {
    takeOrder: () => order,
    tellProgress: (done, total) => postMessage({ done, total }),
    download: (name, bytes) => files.push({ name, bytes: bytes.slice() }),
    fail: (message) => (problem = message),
  };
  await start({ module_or_path: module }).catch((error) => (problem = `the export failed: ${error.message}`));
  postMessage(problem ? { problem } : { files });
};
