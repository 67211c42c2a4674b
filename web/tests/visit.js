// One server and one browser for a file of tests, and a fresh visit for each test.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { courseFolder, launch, PLAIN_HOST, serve } from "./harness.js";
import { Reader } from "./reader.js";

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
export const scratch = mkdtempSync(path.join(tmpdir(), "carom-"));
/**
 * Files that the server has besides the site's own, until the test ends.
 * @type {Map<string, string | Buffer | Promise<Buffer | undefined>>}
 */
export const added = new Map();
const server = await serve(courseFolder, added);
export const { site } = server;
const browser = await launch();

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

/**
 * A tab with empty storage. Any error in it, or a request to another host, fails the test.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").BrowserContextOptions} options
 * @returns {Promise<Reader>}
 */
export async function tab(t, options = {}) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: { width: 1100, height: 900 }, permissions, serviceWorkers: "block", ...options });
  context.setDefaultTimeout(Number(process.env.CAROM_PATIENCE ?? 60) * 1000);
  /** @type {unknown[]} */
  const strays = [];
  context.on("weberror", (error) => strays.push(error.error()));
  context.on("request", (request) => ["", "127.0.0.1", PLAIN_HOST].includes(new URL(request.url()).hostname) || strays.push(request.url()));
  t.after(async () => {
    await context.close();
    added.clear();
    assert.deepEqual(strays, []);
  });
  return new Reader(await context.newPage());
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string} address From the course's site.
 * @param {import("playwright-core").BrowserContextOptions} options
 * @returns {Promise<Reader>}
 */
export async function open(t, address, options = {}) {
  const reader = await tab(t, options);
  await reader.page.goto(new URL(address, site).href, { waitUntil: "commit" });
  await reader.ready();
  return reader;
}
