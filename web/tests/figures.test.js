// The live cards: they match the native program, keep their place on the page, and share a few WebGL contexts.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { carom, inProject, recipeIn, withoutHash } from "./harness.js";
import { Reader } from "./reader.js";
import { added, open, PHONE, scratch, site, tab } from "./visit.js";

const course = JSON.parse(carom("list", "--json"));

/**
 * @param {Buffer} web
 * @param {string} link
 * @param {string} what
 */
function assertSamePixels(web, link, what) {
  const file = readFileSync(carom("render", link, "-o", path.join(scratch, "native.png")));
  const [ours, native] = [web, file].map((it) => PNG.sync.read(it));
  assert.deepEqual([ours.width, ours.height], [native.width, native.height], what);
  assert.equal(ours.data.filter((byte, index) => byte !== native.data[index]).length, 0, `bytes that differ in ${what}`);
}

test("a handle drags, the prose follows, and the link and the PNG carry what was done", async (t) => {
  const reader = await open(t, "#circle-polygon/regions");
  assert.equal(reader.page.url(), `${site}circle-polygon.html#regions`);
  const card = await reader.card("regions");
  const prose = reader.page.getByText("Two dot products pick the region");
  const before = await prose.textContent();
  await reader.drag(await reader.find(card, "Point p"), 45, -30);
  assert.notEqual(await prose.textContent(), before);

  const link = await reader.copy(card);
  assert.ok(link.startsWith(`${site}#circle-polygon/regions?scene=`), link);
  assert.notEqual(carom("eval", "p", "--in", link), carom("eval", "p", "--in", reader.page.url()));
  const png = await reader.export(card);
  assert.equal(png.name, "circle-polygon-regions.png");
  assertSamePixels(png.bytes, link, png.name);

  const moved = await reader.value(card, "Point p");
  const friend = await open(t, link);
  assert.equal(await friend.value(await friend.card("regions"), "Point p"), moved);
});

test("every world comes to the native state hash in each named state, and to the native pixels", async (t) => {
  const reader = await open(t, "#euler/throw?embed", { viewport: { width: 722, height: 1300 } });
  const kinds = new Set();
  const ownWorld = inProject("tests/formats/lessons-1/simulate.md");
  for (const { id, figures } of [...course, { ...JSON.parse(carom("list", ownWorld, "--json"))[0], id: ownWorld }]) {
    for (const figure of figures.filter((it) => it.worlds.length > 0 || process.env.CAROM_THOROUGH)) {
      const target = `${id}#${figure.id}`;
      let link;
      for (const state of figure.states.length > 0 ? figure.states : [undefined]) {
        link = carom("link", target, "--embed", ...(state ? ["--state", state] : []));
        // The browser has to work the hash out, since it is sent none that it could repeat.
        await reader.page.evaluate((hash) => (location.hash = hash), withoutHash(link).slice("carom:".length));
        assert.deepEqual(recipeIn(await reader.copy(await reader.card())), recipeIn(link), `${target}, ${state}`);
      }
      if (process.env.CAROM_THOROUGH || !kinds.has(figure.worlds[0])) assertSamePixels((await reader.export(await reader.card())).bytes, link, target);
      kinds.add(figure.worlds[0]);
    }
  }
  assert.deepEqual([...kinds].filter(Boolean).sort(), ["arena", "motion", "planet", "rigid", "simulate", "track"]);
});

test("down and up the longest lesson three times, nothing moves, and every figure is live and as it was left", async (t) => {
  const longest = course.reduce((a, b) => (b.figures.length > a.figures.length ? b : a));
  const reader = await tab(t, { viewport: { width: 412, height: 700 } });
  const { page } = reader;
  await page.addInitScript(() => {
    const seen = (globalThis.seen = { contexts: new Set(), lost: 0, shifts: [] });
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      if (kind.startsWith("webgl")) seen.contexts.add(this) && this.addEventListener("webglcontextlost", () => seen.lost++);
      return getContext.call(this, kind, ...rest);
    };
    new PerformanceObserver((list) => list.getEntries().forEach((it) => seen.shifts.push(...it.sources.map(({ node }) => node.outerHTML?.slice(0, 80) ?? node.data)))).observe({ type: "layout-shift", buffered: true });
  });
  await page.goto(`${site}${longest.id}.html`);
  const height = () => page.evaluate(() => document.documentElement.scrollHeight);
  const opening = await height();
  const names = longest.figures.map((it) => it.id);
  for (const name of names) await reader.card(name);
  assert.deepEqual([await height(), await page.evaluate(() => globalThis.seen.shifts)], [opening, []]);

  const { id, params } = longest.figures.find((it) => it.params.some((param) => param.kind === "point"));
  const point = `Point ${params.find((it) => it.kind === "point").name}`;
  const card = await reader.card(id);
  const unmoved = await reader.value(card, point);
  await reader.drag(await reader.find(card, point), 30, 20);
  const moved = await reader.value(card, point);
  assert.notEqual(moved, unmoved);
  for (let lap = 0; lap < 3; lap++) {
    for (const name of [...names, ...names.toReversed()]) await reader.card(name);
  }
  assert.equal(await reader.value(card, point), moved);
  await reader.click(await reader.card(id), "Undo");
  assert.equal(await reader.value(card, point), unmoved);
  const { count, lost } = await page.evaluate(() => ({ count: globalThis.seen.contexts.size, lost: globalThis.seen.lost }));
  assert.ok(count <= 5 && lost === 0, `${count} contexts, ${lost} lost`);
});

test("a figure whose context is lost gets another, and keeps its state", async (t) => {
  const reader = await open(t, "closest-point.html#clamp");
  const card = await reader.card("clamp");
  await reader.drag(await reader.find(card, "Point p"), -120, 60);
  await card.locator("canvas").evaluate((canvas) => {
    canvas.className = "old";
    canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  });
  await card.locator(".old").waitFor({ state: "detached" });
  assert.equal(await reader.value(await reader.card("clamp"), "Point p"), "(1.00, 1.50)");
  await reader.click(card, "Reset");
  assert.notEqual(await reader.value(card, "Point p"), "(1.00, 1.50)");
});

for (const deviceScaleFactor of [1, 2, 3]) {
  test(`at a pixel ratio of ${deviceScaleFactor}, a card has a pixel for each of the screen's, and a handle is under the finger`, async (t) => {
    const reader = await open(t, "plane-line.html#crossing", { ...PHONE, deviceScaleFactor });
    const card = await reader.card("crossing");
    const ratio = await card.locator("canvas").evaluate((it) => it.width / it.getBoundingClientRect().width);
    assert.ok(Math.abs(ratio - deviceScaleFactor) < 0.01, `${ratio}`);
    const handle = await reader.find(card, "Point p1");
    const [value, top] = [await reader.value(card, "Point p1"), await reader.page.evaluate(() => scrollY)];
    await reader.swipe(handle, 0, 30);
    assert.notEqual(await reader.value(card, "Point p1"), value);
    assert.ok(Math.abs((await reader.find(card, "Point p1")).y - handle.y - 30) < 12);
    assert.equal(await reader.page.evaluate(() => scrollY), top);
  });
}

test("on a phone, a swipe up a 3D picture or a slider scrolls, one across works it, and a PNG downloads", async (t) => {
  const reader = await open(t, "plane-line.html#crossing", PHONE);
  const card = await reader.card("crossing");
  const place = () => reader.control(card, "Point p2").getAttribute("style");
  const scrolled = () => reader.page.evaluate(() => scrollY);
  const [before, top] = [await place(), await scrolled()];
  await reader.swipe({ x: 40, y: 110 }, 3, 90);
  assert.ok((await scrolled()) < top - 40 && (await place()) === before);
  await reader.card("crossing");
  await reader.swipe({ x: 40, y: 110 }, 90, 3);
  assert.ok((await scrolled()) === top && (await place()) !== before);
  assert.equal((await reader.export(card)).name, "plane-line-crossing.png");

  await reader.page.goto(`${site}circle-polygon.html#regions`);
  const regions = await reader.card("regions");
  const slider = await regions.getByRole("slider", { name: "Radius" }).boundingBox();
  const end = { x: slider.x + slider.width - 20, y: slider.y + slider.height / 2 };
  await reader.swipe(end, 0, -80);
  assert.equal(await reader.value(regions, "Radius"), "1.00");
  await reader.card("regions");
  await reader.swipe(end, -90, 0);
  assert.notEqual(await reader.value(regions, "Radius"), "1.00");
});

test("the embed code shows one live figure, keeps no progress, and lets the page round it scroll", async (t) => {
  const reader = await open(t, "closest-point.html#clamp");
  const code = await reader.copy(await reader.card("clamp"), "Copy embed code");
  assert.match(code, /allow="clipboard-write"/);
  added.set("blog.html", `<body style="margin: 0; height: 3000px">${code}`);
  const { page } = await tab(t);
  await page.goto(`${site}blog.html`);
  const embedded = new Reader(page, page.mainFrame().childFrames()[0]);
  await embedded.ready();
  const card = await embedded.card();
  await embedded.drag(await embedded.find(card, "Point p"), -120, 60);
  assert.equal(await embedded.value(card, "Point p"), "(1.00, 1.50)");
  assert.equal(await embedded.frame.getByRole("link").count(), 0);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 0);
});

test("a copy that the browser refuses is not called copied", async (t) => {
  const reader = await open(t, "closest-point.html#clamp");
  const card = await reader.card("clamp");
  await reader.click(card, "Export…");
  await reader.click(reader.stage, "Copy picture");
  await reader.find(reader.stage, "Copied");
  await reader.page.evaluate(() => {
    navigator.clipboard.write = navigator.clipboard.writeText = () => Promise.reject(new Error("denied"));
    document.execCommand = () => false;
  });
  await reader.click(reader.stage, "Copy picture");
  await reader.find(reader.stage, /refused to copy/);
  await reader.click(reader.stage, "Close");
  await reader.card("clamp");
  await reader.click(card, "More");
  await reader.click(card, "Copy link");
  await reader.find(card, /refused to copy/);
});
