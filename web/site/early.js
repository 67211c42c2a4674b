// Runs before anything is drawn, so that the page never changes its look or its layout under the reader.
{
  const root = document.documentElement;
  // A module cannot be loaded from a file, so there the page stays as it is with no script.
  if (location.protocol !== "file:") root.classList.add("scripted", "live");
  addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && root.classList.remove("scripted", "live", "embedded"), { capture: true });

  // The fonts have come with the style sheet, but take a moment to unpack. Text that was set without them would move.
  root.classList.add("awaiting-fonts");
  const fonts = ["text", "code", "maths"].map((name) => document.fonts.load(`1em carom-${name}`));
  void Promise.allSettled(fonts).then(() => root.classList.remove("awaiting-fonts"));

  const [, lesson, anchor = "", options] = /^#?([^/?&]*)(?:\/([^?&]*))?(.*)$/s.exec(location.hash) ?? [];
  const isFront = /\/(index(\.html)?)?$/.test(location.pathname);
  const pages = JSON.parse(root.dataset.pages ?? "[]").map((/** @type {string} */ name) => encodeURIComponent(name));
  if (/[?&]embed\b/.test(options)) {
    root.classList.add("embedded");
  } else if (isFront && lesson !== "index" && pages.includes(lesson) && typeof history.state?.reading !== "number") {
    root.classList.add("leaving");
    location.replace(`./${lesson}.html${anchor + options && "#"}${anchor}${options}`);
  }

  if (root.matches(".scripted:not(.leaving)")) {
    const get = async (/** @type {string | URL} */ url) => {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return response;
    };
    // The program is compiled as it arrives, while the page is laid out. Not every server knows its type.
    const headers = { "Content-Type": "application/wasm" };
    const program = get(new URL("carom_bg.wasm", /** @type {HTMLScriptElement} */ (document.currentScript).src))
      .then((it) => WebAssembly.compileStreaming(it.headers.get("Content-Type") === headers["Content-Type"] ? it : new Response(it.body, { headers })));
    const caromLoading = Promise.all([program, get(root.dataset.catalogue ?? "").then((it) => it.text())]);
    // `page.js` tells the reader of any failure.
    caromLoading.catch(() => {});
    Object.assign(window, { caromLoading });
  }

  try {
    const { dark, zoom } = JSON.parse(localStorage.getItem("carom/progress.json") ?? "{}").preferences ?? {};
    if (!root.classList.contains("embedded")) {
      if (typeof dark === "boolean") root.dataset.theme = dark ? "dark" : "light";
      if (zoom >= 0.5 && zoom <= 3) root.style.fontSize = `${100 * zoom}%`;
    }
  } catch {
    // The program tells the reader what is wrong with their progress.
  }
}
