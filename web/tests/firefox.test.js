// The same site in Firefox, by mouse, finger and keys. Playwright drives only its own build of it, so this uses Puppeteer.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { courseFolder, onPath, PLAIN_HOST, serve } from "./harness.js";

/** @typedef {import("puppeteer-core").Page} Page */

const server = await serve(courseFolder);
after(server.close);
const CARD = "#regions";

/**
 * @param {import("node:test").TestContext} t
 * @param {Record<string, unknown>} preferences
 * @returns {Promise<Page>}
 */
async function launch(t, preferences = {}) {
  const extraPrefsFirefox = { "webgl.force-enabled": true, "network.dns.localDomains": PLAIN_HOST, "network.proxy.type": 0, "dom.w3c_touch_events.enabled": 1, ...preferences };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox"), headless: false, extraPrefsFirefox });
  // In the first tab the address bar keeps the focus, and the page then hears of no change of it.
  const page = await browser.newPage();
  await page.bringToFront();
  page.setDefaultTimeout(90_000);
  /** @type {unknown[]} */
  const errors = [];
  // A still that was never seen is not kept for offline use, since the program draws its figure. Firefox reports each as an error.
  page.on("pageerror", (error) => /^Failed to load \S*\/carom\/stills\/.* A ServiceWorker/.test(error.message) || errors.push(error));
  t.after(async () => {
    server.pause(false);
    await browser.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/**
 * @param {Page} page
 * @returns {Promise<{x: number, y: number, value: string}>} The handle `p`, once the page has come to rest.
 */
async function handle(page) {
  const element = await page.waitForSelector(`${CARD} .easel + .mirror [aria-label="Point p"]`);
  return element.evaluate(async (it) => {
    for (let frame = 0; frame < 8; frame++) await new Promise(requestAnimationFrame);
    const { x, y, width, height } = it.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, value: it.ariaValueText };
  });
}

test("in Firefox, a figure is worked by mouse, finger and keys at each pixel ratio, and the site works offline", async (t) => {
  const page = await launch(t);
  await page.goto(`${server.site}circle-polygon.html#regions`);
  const { mouse, touchscreen, keyboard } = page;
  const ways = [
    [1, 1100, (at) => mouse.move(at.x, at.y).then(() => mouse.down()), (at) => mouse.move(at.x, at.y), () => mouse.up()],
    [2, 800, (at) => touchscreen.touchStart(at.x, at.y), (at) => touchscreen.touchMove(at.x, at.y), () => touchscreen.touchEnd()],
    [3, 375, (at) => touchscreen.touchStart(at.x, at.y), (at) => touchscreen.touchMove(at.x, at.y), () => touchscreen.touchEnd()],
  ];
  for (const [deviceScaleFactor, width, down, move, up] of ways) {
    await page.setViewport({ width, height: 700, deviceScaleFactor });
    await page.$eval(CARD, (it) => it.scrollIntoView());
    const from = await handle(page);
    for (const step of [() => down(from), () => move({ x: from.x - 25, y: from.y + 10 }), up]) {
      await step();
      await handle(page);
    }
    const to = await handle(page);
    assert.ok(to.value !== from.value && Math.abs(to.x - from.x + 25) < 12, JSON.stringify({ deviceScaleFactor, from, to }));
    const ratio = await page.$eval(`${CARD} .easel canvas`, (it) => it.width / it.getBoundingClientRect().width);
    assert.ok(Math.abs(ratio - deviceScaleFactor) < 0.02, `${ratio}`);
  }

  await page.setViewport({ width: 1100, height: 700, deviceScaleFactor: 1 });
  await page.$eval(CARD, (it) => it.scrollIntoView());
  const before = await handle(page);
  await page.focus(CARD);
  for (let left = 12; (await page.evaluate(() => document.activeElement.ariaLabel)) !== "Point p"; left--) await keyboard.press(left > 0 ? "Tab" : assert.fail());
  await keyboard.press("ArrowUp");
  await page.waitForFunction((value) => document.activeElement.ariaValueText !== value, {}, before.value);
  await page.focus(".editor textarea");
  await keyboard.type("{\n");
  assert.match(await page.$eval(".editor textarea", (it) => it.value), /\{\n {2}/);
  await page.waitForSelector(".verdict [style*=wrong]");

  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  server.pause(true);
  await page.goto(`${server.site}sweeps.html`);
  await page.waitForSelector(".painted");
});

test("in Firefox over plain HTTP with no WebGL, an answer is judged", async (t) => {
  const page = await launch(t, { "webgl.disabled": true, "webgl.force-enabled": false });
  await page.goto(`${server.site.replace("127.0.0.1", PLAIN_HOST)}dot-product.html`);
  await page.waitForSelector(".trouble ::-p-text(has no WebGL)");
  await page.focus(".option input");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForSelector(".question .reply");
});

test("in Firefox with no script, a lesson has its stills and its maths", async (t) => {
  const page = await launch(t, { "javascript.enabled": false });
  await page.goto(`${server.site}two-bodies.html`);
  const seen = await page.evaluate(() => ({
    isScripted: document.documentElement.matches(".scripted"),
    hasStills: [...document.querySelectorAll("figure img")].every((it) => it.naturalWidth > 0),
    hasMaths: document.querySelector("mfrac").getBoundingClientRect().height > 20,
  }));
  assert.deepEqual(seen, { isScripted: false, hasStills: true, hasMaths: true });
});
