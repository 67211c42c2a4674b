// The site as readers meet it: on a phone, with a teacher's lessons, and in a browser that refuses things.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { carom, inProject, recipeIn, scratch } from "./harness.js";
import { added, open } from "./visit.js";

/** @typedef {import("./harness.js").Notebook} Notebook */

const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
const DESKTOP = { viewport: { width: 1040, height: 900 } };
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
 * @param {Notebook} notebook
 * @param {number} seconds
 */
async function playUntil({ page }, seconds) {
  const isPast = (/** @type {number} */ seconds) => globalThis.caromWidgets.some((it) => /^ *[\d.]+ s$/.test(it.name) && parseFloat(it.name) > seconds);
  await page.waitForFunction(isPast, seconds, { timeout: 90_000 });
}

/**
 * What the player has done, each with its time in seconds.
 * @param {Notebook} notebook
 * @returns {Promise<{action: string, time: number}[]>}
 */
async function moves(notebook) {
  await notebook.click("Pause");
  const { log } = recipeIn(await notebook.copy("Copy link")).scene;
  return log.map((entry) => ({ action: JSON.stringify(entry).match(/walk|jump|release/)[0], time: entry.play.tick / TICKS_A_SECOND }));
}

test("one thumb holds a walk button for three seconds, slides, and the other jumps", async (t) => {
  added.set("lessons/list.txt", "flat.md").set("lessons/flat.md", PLANET);
  const notebook = await open(t, "#flat", { ...PHONE, viewport: { width: 375, height: 900 } });
  const [walk, jump] = [await notebook.find("Walk right"), await notebook.find("Jump")];
  const session = await notebook.page.context().newCDPSession(notebook.page);
  const thumb = { id: 0, x: walk.x + 6, y: walk.y - 12 };
  const other = { id: 1, x: jump.x, y: jump.y };

  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ id: 0, x: walk.x, y: walk.y }] });
  await playUntil(notebook, 1);
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [thumb] });
  await playUntil(notebook, 2);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [thumb, other] });
  await sleep(50);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [other] });
  await playUntil(notebook, 3.5);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

  const done = await moves(notebook);
  assert.deepEqual(done.map((it) => it.action), ["walk", "jump", "release"]);
  assert.ok(done[2].time > 3.5);
});

test("the mouse holds a walk button for three seconds", async (t) => {
  added.set("lessons/list.txt", "flat.md").set("lessons/flat.md", PLANET);
  const notebook = await open(t, "#flat", DESKTOP);
  const { x, y } = await notebook.find("Walk left");
  const { mouse } = notebook.page;
  await mouse.move(x, y);
  await mouse.down();
  await playUntil(notebook, 1);
  await mouse.move(x + 10, y + 8);
  await playUntil(notebook, 3);
  await mouse.up();
  const done = await moves(notebook);
  assert.deepEqual(done.map((it) => it.action), ["walk", "release"]);
  assert.ok(done[1].time > 3);
});

test("a thumb and a key hold a game's buttons together, and the game replays natively", async (t) => {
  const notebook = await open(t, "#balls-and-walls/game", PHONE);
  const { x, y } = await notebook.find("Left");
  await notebook.click("Left");
  const session = await notebook.page.context().newCDPSession(notebook.page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ id: 0, x, y }] });
  await notebook.settle();
  await notebook.page.keyboard.down("ArrowRight");
  await notebook.settle();
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await notebook.page.keyboard.up("ArrowRight");
  await playUntil(notebook, 3);
  await notebook.click("Pause");

  const link = await notebook.copy("Copy link");
  const held = { left: false, right: false };
  const states = recipeIn(link).scene.log.map((entry) => ({ ...Object.assign(held, entry.set.values) }));
  assert.ok(states.some((it) => it.left && it.right));
  assert.deepEqual(held, { left: false, right: false });
  assert.equal(recipeIn(carom("link", link)).scene.hash, recipeIn(link).scene.hash);
});

test("on a phone, the pinball table shares a screen with its buttons, and a thumb plunges a ball that scores", async (t) => {
  const notebook = await open(t, "#pinball/table", PHONE);
  const { x, y } = await notebook.find("Plunge");
  assert.equal((await notebook.find("Right")).y, y);
  const session = await notebook.page.context().newCDPSession(notebook.page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ id: 0, x, y }] });
  await playUntil(notebook, 1.2);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await playUntil(notebook, 6);
  await notebook.click("Pause");
  await notebook.swipe({ x: 8, y: 600 }, 0, -400);

  const link = await notebook.copy("Copy link");
  assert.equal(carom("eval", "now.score > 0", "--in", link), "true");
  assert.equal(recipeIn(carom("link", link)).scene.hash, recipeIn(link).scene.hash);
});

test("the first swipe on a phone scrolls", async (t) => {
  added.set("lessons/list.txt", "long.md").set("lessons/long.md", `# Long\n${"\nWords.\n".repeat(10)}\nHere.\n${"\nWords.\n".repeat(40)}`);
  const notebook = await open(t, "#long", PHONE);
  const before = await notebook.find("Here.");
  await notebook.swipe({ x: 200, y: 600 }, 0, -100);
  const after = await notebook.page.evaluate(() => globalThis.caromWidgets.find((it) => it.name === "Here.").y);
  assert.ok(after < before.y - 40);
});

test("a copy that the browser refuses is not called copied", async (t) => {
  const notebook = await open(t, "#closest-point/clamp", DESKTOP);
  await notebook.click("Export…");
  await notebook.click("Copy picture");
  await notebook.find("Copied");
  await notebook.page.evaluate(() => {
    navigator.clipboard.write = navigator.clipboard.writeText = () => Promise.reject(new Error("denied"));
    document.execCommand = () => false;
  });
  await notebook.click("Copy picture");
  await notebook.find(/refused to copy/);
  await notebook.click("Close");
  await notebook.click("More");
  await notebook.click("Copy link");
  await notebook.find(/refused to copy/);
  assert.ok(await notebook.page.evaluate(() => globalThis.caromWidgets.every((it) => it.name !== "Copied")));
});

test("a teacher's list keeps its order, names its clashes, and waits for no image", async (t) => {
  let release;
  const stalled = new Promise((resolve) => (release = resolve));
  added.set("lessons/list.txt", "1-work.md\n2-work.md\nplay.md\ndot-product.md");
  added.set("lessons/1-work.md", "# Homework\n\n![A chart](a.png)\n\nSee [that](lost.md) or [this](<my sheet.pdf>).");
  added.set("lessons/2-work.md", "# Second").set("lessons/play.md", "# Homework").set("lessons/dot-product.md", "# Our shadows");
  added.set("lessons/a.png", stalled);
  const notebook = await open(t, "#work", { viewport: { width: 1040, height: 1400 } });
  await notebook.find(/2-work.md is left out/);
  await notebook.find(/^Loading the image/);
  await Promise.all([notebook.find(/^Homework \(work\)/), notebook.find(/^Homework \(play\)/)]);
  const [first, ours, third] = await Promise.all([/Euler integration$/, /Our shadows$/, /Closest point/].map((it) => notebook.find(it)));
  assert.ok(first.y < ours.y && ours.y < third.y);

  await notebook.click("that");
  await notebook.find(/no lesson called `lost`/);
  await notebook.click("this");
  assert.equal(await notebook.page.evaluate(() => globalThis.lastOpened), "./lessons/my%20sheet.pdf");
  release(readFileSync(inProject("tests/lessons/photo.jpg")));
  await notebook.find("A chart");
});

test("a snapshot report fits a phone, and its slider has the old picture on the left", async (t) => {
  const [lesson, baselines, report] = ["a.md", "baselines", "report.html"].map((it) => path.join(scratch, it));
  writeFileSync(lesson, "```figure f\nview(x: [0, 4], y: [0, 2])\n```\n");
  carom("snapshot", "accept", lesson, "--dir", baselines);
  writeFileSync(lesson, "```figure f\nview(x: [0, 4], y: [0, 1])\n```\n");
  assert.throws(() => carom("snapshot", "test", lesson, "--dir", baselines, "--report", report));
  added.set("report.html", readFileSync(report));
  const { page } = await open(t, "", PHONE);
  await page.goto(new URL("report.html", page.url()).href);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);

  await page.locator(".stack").scrollIntoViewIfNeeded();
  /**
   * Which picture shows at a share of the way across the foot of the stack.
   * @param {number} share
   * @returns {Promise<string>}
   */
  const shownAt = (share) =>
    page.evaluate((share) => {
      const { left, width, bottom } = document.querySelector(".stack").getBoundingClientRect();
      return document.elementFromPoint(left + share * width, bottom - 5).closest(".stack > div").firstChild.className;
    }, share);
  assert.deepEqual([await shownAt(0.1), await shownAt(0.9)], ["old", "new"]);
  for (const side of ["new", "old"]) {
    await page.getByRole("button", { name: "Flip" }).click();
    assert.deepEqual([await shownAt(0.1), await shownAt(0.9)], [side, side]);
  }
});
