// The benchmark of the site: what a lesson costs before its program, how soon a figure is live, and whether anything moves.
import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { carom, courseFolder, launch, serve } from "./harness.js";
import { Reader } from "./reader.js";

const LOADS = 5;
const server = await serve(courseFolder);
const browser = await launch();
const gzipped = (/** @type {string} */ file) => gzipSync(readFileSync(path.join(courseFolder, file))).length;
const median = (/** @type {number[]} */ all) => all.toSorted((a, b) => a - b)[Math.floor(all.length / 2)];

/**
 * @param {string} id
 * @returns {number} The bytes of the page, its style sheet with the fonts in it, the script that it waits for, and its first still.
 */
function weight(id) {
  const html = readFileSync(path.join(courseFolder, `${id}.html`), "utf8");
  const first = (/** @type {RegExp} */ pattern) => html.match(pattern)[1];
  const files = [`${id}.html`, first(/href="([^"]*\.css)"/), first(/src="([^"]*early\.js)"/), first(/<img src="([^"]*)"/)];
  return files.map(gzipped).reduce((a, b) => a + b);
}

/**
 * Opens a lesson at its first figure in a new profile.
 * @param {string} id
 * @param {number} width
 * @returns {Promise<Reader>}
 */
async function visit(id, width) {
  const context = await browser.newContext({ viewport: { width, height: 800 }, serviceWorkers: "block" });
  const page = await context.newPage();
  await page.addInitScript(() => {
    globalThis.shift = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((it) => (globalThis.shift += it.value))).observe({ type: "layout-shift" });
    addEventListener("DOMContentLoaded", () => document.querySelector("figure").scrollIntoView({ block: "nearest" }));
  });
  await page.goto(`${server.site}${id}.html`);
  // Looking often would slow the page down.
  await page.waitForFunction(() => document.querySelector(".ready .painted"), null, { polling: 1000 });
  return new Reader(page);
}

const rows = [];
const wanted = process.argv.slice(2);
for (const { id } of JSON.parse(carom("list", "--json")).filter((it) => wanted.length === 0 || wanted.includes(it.id))) {
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    const { page } = await visit(id, 1100);
    times.push(await page.evaluate(() => performance.getEntriesByName("carom-ready")[0].startTime));
    await page.context().close();
  }
  let shift = 0;
  for (const width of [1100, 375]) {
    const reader = await visit(id, width);
    for (const card of await reader.page.locator(".card").all()) await reader.live(card);
    shift += await reader.page.evaluate(() => globalThis.shift);
    await reader.page.context().close();
  }
  rows.push({ lesson: id, "KB before the program": Math.round(weight(id) / 1000), "ms to a live figure": Math.round(median(times)), "layout shift": shift });
}
console.table(rows);
await browser.close();
server.close();
