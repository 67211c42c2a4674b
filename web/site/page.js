// Loads the program, and does what a page can do without it. The page reads whole if this never runs.
import start, { Program } from "./carom.js";
import { closest, root, tell, the } from "./dom.js";
import { Easel } from "./easel.js";
import { fetched, serve } from "./host.js";
import { listenToForms } from "./parts.js";
import { markSection, seek, showCurrentLesson, whereabouts } from "./places.js";
import { followTheme } from "./stills.js";
import { Visit } from "./visit.js";

/** @returns {Promise<Visit>} */
async function load() {
  const easel = new Easel();
  const hasWebGl = easel.prepare();
  if (!hasWebGl) {
    root.classList.remove("live");
    tell("The figures are still pictures, because this browser has no WebGL or has switched it off. To move them, turn on hardware acceleration in its settings.");
  }
  const [module, catalogue] = await /** @type {Window & {caromLoading?: any}} */ (window).caromLoading;
  serve(module);
  await start({ module_or_path: module });
  const opened = whereabouts();
  const program = await Program.open(catalogue, opened, root.matches(".embedded"));
  // If the reader has moved on meanwhile, any lesson may be needed.
  while (opened !== whereabouts() && program.readMore());
  return new Visit(program, hasWebGl ? easel : undefined);
}

/** Only HTTPS and localhost allow it. */
async function keepForOffline() {
  const workers = navigator.serviceWorker;
  const name = () => workers.controller?.postMessage(fetched);
  workers.addEventListener("controllerchange", name);
  await workers.register("offline.js", { updateViaCache: "none" });
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (closest(event, "input, textarea, .stage") || event.metaKey || (event.ctrlKey && !event.altKey) || root.matches(".embedded")) return;
  if (event.key === "/") {
    event.preventDefault();
    if (!the(".contents").checkVisibility()) the(".contents").showPopover();
    the(".search input").focus();
  }
  const button = { "[": ".turn .previous", "]": ".turn .next" }[event.key];
  if (button) the(button)?.click();
  if (event.key === "?") {
    if (!the(".contents").checkVisibility()) the(".contents").showPopover();
    the(".help").showPopover();
  }
}

if (!root.matches(".leaving")) {
  const visit = load();
  listenToForms((part, deed, text) => void visit.then((it) => it.obey(part, deed, text)));
  followTheme();
  showCurrentLesson();
  markSection();
  // The browser cannot find an anchor that has options after it.
  if (location.hash.includes("?")) seek(location.hash.slice(1).split("?")[0]);

  addEventListener("scroll", markSection);
  addEventListener("keydown", shortcut, { capture: true });
  the(".contents").addEventListener("click", (event) => closest(event, ":popover-open a") && the(".contents").hidePopover());
  for (const name of /** @type {const} */ (["dragover", "drop"])) {
    const take = (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files") || root.matches(".embedded")) return;
      event.preventDefault();
      event.stopPropagation();
      const files = [...event.dataTransfer.files];
      if (name === "drop") void visit.then((it) => it.open(files));
    };
    addEventListener(name, take, { capture: true });
  }
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) tell("carom has stopped. Your progress is kept: reload the page to go on.");
  });

  try {
    await (await visit).readTheRest();
    if (!root.matches(".embedded")) keepForOffline().catch(() => {});
  } catch (error) {
    root.classList.remove("scripted", "live", "embedded");
    tell(`The figures are still pictures, because their program could not be loaded: ${/** @type {Error} */ (error).message}.`);
  }
  root.classList.add("ready");
}
