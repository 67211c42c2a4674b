// Games, played by thumbs, mouse and keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { carom, recipeIn } from "./harness.js";
import { added, open, PHONE } from "./visit.js";

/** @typedef {import("./reader.js").Reader} Reader */
/** @typedef {import("playwright-core").Locator} Locator */

const TICKS_A_SECOND = 705_600_000;
const PLANET = `# Flat

\`\`\`figure f
view(x: [-12, 12], y: [-6, 12])
planet(gravity: 20)
tiles(range(0, 64), [0, 1])
h = walker(8, 90deg)
formula("t = \\val{time}")
\`\`\`
`;

/**
 * Waits until the figure's clock has gone past a time. A slow machine plays slowly.
 * @param {Reader} reader
 * @param {number} seconds
 */
async function playUntil({ page }, seconds) {
  const isPast = (/** @type {number} */ seconds) => [...document.querySelectorAll(".easel + .mirror [aria-label=Time]")].some((it) => it.ariaValueNow > seconds);
  await page.waitForFunction(isPast, seconds, { timeout: 90_000 });
}

/**
 * What the player has done, each with its time in seconds.
 * @param {Reader} reader
 * @param {Locator} card
 * @returns {Promise<{action: string, time: number}[]>}
 */
async function moves(reader, card) {
  await reader.click(card, "Pause");
  const { log } = recipeIn(await reader.copy(card)).scene;
  return log.map((entry) => ({ action: JSON.stringify(entry).match(/walk|jump|release/)[0], time: entry.play.tick / TICKS_A_SECOND }));
}

test("one thumb holds a walk button for three seconds, slides, and the other jumps", async (t) => {
  added.set("lessons/list.txt", "flat.md").set("lessons/flat.md", PLANET);
  const reader = await open(t, "#flat", { ...PHONE, viewport: { width: 375, height: 900 } });
  const card = await reader.card();
  const [walk, jump] = [await reader.find(card, "Walk right"), await reader.find(card, "Jump")];
  const thumb = { id: 0, x: walk.x + 6, y: walk.y - 12 };
  const other = { id: 1, ...jump };

  await reader.touch("touchStart", [{ id: 0, ...walk }]);
  await playUntil(reader, 1);
  await reader.touch("touchMove", [thumb]);
  await playUntil(reader, 2);
  await reader.touch("touchStart", [thumb, other]);
  await sleep(50);
  await reader.touch("touchEnd", [other]);
  await playUntil(reader, 3.5);
  await reader.touch("touchEnd", []);

  const done = await moves(reader, card);
  assert.deepEqual(done.map((it) => it.action), ["walk", "jump", "release"]);
  assert.ok(done[2].time > 3.5);
});

test("the mouse holds a walk button, and so does a key once Tab has reached the picture", async (t) => {
  added.set("lessons/list.txt", "flat.md").set("lessons/flat.md", PLANET);
  const reader = await open(t, "#flat");
  const card = await reader.card();
  const { x, y } = await reader.find(card, "Walk left");
  const { mouse, keyboard } = reader.page;
  await mouse.move(x, y);
  await mouse.down();
  await playUntil(reader, 0.5);
  await mouse.move(x + 10, y + 8);
  await playUntil(reader, 1.5);
  await mouse.up();
  await card.focus();
  await keyboard.press("Tab");
  await playUntil(reader, 2.5);
  await keyboard.down("ArrowRight");
  await playUntil(reader, 4);
  await keyboard.up("ArrowRight");
  const done = await moves(reader, card);
  assert.deepEqual(done.map((it) => it.action), ["walk", "release", "walk", "release"]);
  assert.ok(done[1].time > 1.5 && done[3].time > 4);
});

test("a thumb and a key hold a game's buttons together, and the game replays natively", async (t) => {
  const reader = await open(t, "#balls-and-walls/game", PHONE);
  const card = await reader.card("game");
  const left = await reader.find(card, "Left");
  await reader.click(card, "Left");
  await reader.touch("touchStart", [{ id: 0, ...left }]);
  await reader.settle();
  await reader.page.keyboard.down("ArrowRight");
  await reader.settle();
  await reader.touch("touchEnd", []);
  await reader.page.keyboard.up("ArrowRight");
  await reader.settle();
  await reader.click(card, "Pause");

  const link = await reader.copy(card);
  const held = { left: false, right: false };
  const states = recipeIn(link).scene.log.map((entry) => ({ ...Object.assign(held, entry.set.values) }));
  assert.ok(states.some((it) => it.left && it.right));
  assert.deepEqual(held, { left: false, right: false });
  assert.equal(recipeIn(carom("link", link)).scene.hash, recipeIn(link).scene.hash);
});

test("on a phone, the pinball table shares a screen with its buttons, and a thumb plunges a ball that scores", async (t) => {
  const reader = await open(t, "#pinball/table", PHONE);
  const card = await reader.card("table");
  const top = await reader.page.evaluate(() => scrollY);
  const plunge = await reader.find(card, "Plunge");
  assert.equal((await reader.find(card, "Right")).y, plunge.y);
  assert.equal(await reader.page.evaluate(() => scrollY), top);
  await reader.touch("touchStart", [{ id: 0, ...plunge }]);
  await playUntil(reader, 1.2);
  await reader.touch("touchEnd", []);
  await playUntil(reader, 6);
  await reader.click(card, "Pause");

  const link = await reader.copy(card);
  assert.equal(carom("eval", "now.score > 0", "--in", link), "true");
  assert.equal(recipeIn(carom("link", link)).scene.hash, recipeIn(link).scene.hash);
});

test("a link to a later level opens that level, and a finger pulls a shot without scrolling", async (t) => {
  const reader = await open(t, "#infinite-loop/level_4", PHONE);
  const card = reader.page.locator(".card:has(+ .later-level)").first();
  await card.getByRole("button", { name: /^Level/, pressed: true }).waitFor({ state: "attached" });
  await reader.settle();
  const top = await reader.page.evaluate(() => scrollY);
  const { x, y, width, height } = await card.getByRole("application").boundingBox();
  const ball = { x: x + 0.237 * width, y: y + 0.75 * height };
  // This shot misses, and the level soon starts again by itself.
  const shot = reader.page.waitForFunction((it) => it.textContent.includes("1 shot, par"), await card.elementHandle());
  await Promise.all([shot, reader.swipe(ball, 5, 70)]);
  assert.equal(await reader.page.evaluate(() => scrollY), top);
  assert.equal(recipeIn(await reader.copy(card)).figure, "level_4");
});
