// Serves a built site on 127.0.0.1, starts Chromium, and runs the native program beside it.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { chromium } from "playwright-core";

const project = path.resolve(import.meta.dirname, "../..");
/** The site is deep in a path, and the server knows only the types that a browser insists on. */
const BASE = "/school/year 9/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
/** It leads to this machine, but a browser trusts it no more than any other plain HTTP site. */
export const PLAIN_HOST = "school.test";

export const inProject = (/** @type {string} */ file) => path.resolve(project, file);
export const courseFolder = inProject(process.env.CAROM_SITE_FOLDER ?? "site");

/**
 * @param {...string} words
 * @returns {string} What it prints.
 */
export function carom(...words) {
  const binary = inProject(process.env.CAROM_BINARY ?? "target/release/carom");
  return execFileSync(binary, words, { encoding: "utf8", stdio: "pipe" }).trim();
}

/**
 * @param {string} link
 * @returns {any}
 */
export function recipeIn(link) {
  return JSON.parse(inflateSync(Buffer.from(link.split("scene=1.")[1], "base64url")).toString());
}

/**
 * @param {string} link
 * @returns {string}
 */
export function withoutHash(link) {
  const recipe = recipeIn(link);
  recipe.scene.hash = "";
  return `${link.split("scene=1.")[0]}scene=1.${deflateSync(JSON.stringify(recipe)).toString("base64url")}`;
}

/**
 * @param {string} folder
 * @param {Map<string, string | Buffer | Promise<Buffer | undefined>>} added Files that it has besides, or in place of, the folder's.
 * @returns {Promise<{site: string, pause: (isPaused: boolean) => void, close: () => void}>} While it is paused, it hangs up on every request.
 */
export async function serve(folder, added = new Map()) {
  let isDown = false;
  const server = createServer(async (request, response) => {
    if (isDown) return request.socket.destroy();
    const asked = decodeURIComponent(request.url.split("?")[0]);
    const name = asked.slice(BASE.length) || "index.html";
    const file = path.join(folder, name);
    const isThere = asked.startsWith(BASE) && existsSync(file) && statSync(file).isFile();
    const body = added.has(name) ? await added.get(name) : isThere ? readFileSync(file) : undefined;
    response.writeHead(body === undefined ? 404 : 200, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    site: `http://127.0.0.1:${server.address().port}${encodeURI(BASE)}`,
    pause: (isPaused) => (isDown = isPaused),
    close: () => server.close().closeAllConnections(),
  };
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function onPath(name) {
  return process.env.PATH.split(path.delimiter).map((it) => path.join(it, name)).find(existsSync);
}

/** @returns {Promise<import("playwright-core").Browser>} */
export function launch() {
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"];
  args.push(`--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, "--no-proxy-server");
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args });
}
