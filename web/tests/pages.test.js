// The pages round the figures: their text, forms, search and progress, and what is left when the browser refuses things.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { carom, courseFolder, inProject, PLAIN_HOST } from "./harness.js";
import { added, open, PHONE, scratch, site, tab } from "./visit.js";

/** @typedef {import("playwright-core").Page} Page */

const course = JSON.parse(carom("list", "--json"));

/**
 * @param {Page} page
 * @param {string} what
 */
async function assertAccessible(page, what) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(violations.map((it) => `${it.id}: ${it.nodes[0].html} ${it.nodes[0].failureSummary}`), [], what);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${what} is wider than the screen`);
}

/**
 * Stores progress from a page that has no program. One that was still loading would read it first.
 * @param {Page} page
 * @param {string} json
 */
async function plantProgress(page, json) {
  added.set("blank.html", "");
  await page.goto(`${site}blank.html`);
  await page.evaluate((json) => localStorage.setItem("carom/progress.json", json), json);
}

test("the program is at most 5 MB gzipped", (t) => {
  const files = readdirSync(courseFolder, { recursive: true }).filter((it) => /runtime-.*\.(js|wasm)$/.test(it));
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(path.join(courseFolder, file))).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size > 1e6 && size <= 5e6);
});

test("axe finds nothing on any page, and each fits a screen 320 px wide", async (t) => {
  const reader = await tab(t);
  const { page } = reader;
  for (const [index, { id, title }] of [{ id: "index" }, ...course].entries()) {
    // The pages take turns with the themes and the widths, unless `CAROM_THOROUGH` has each take all.
    for (const turn of process.env.CAROM_THOROUGH ? [0, 1, 2, 3] : [index % 4]) {
      await page.emulateMedia({ colorScheme: turn < 2 ? "light" : "dark" });
      await page.setViewportSize({ width: turn % 2 ? 320 : 1100, height: 800 });
      await page.goto(`${site}${id}.html`);
      await (title ? reader.card() : reader.ready());
      assert.equal(await page.title(), title ? `${title} – carom` : "carom");
      await assertAccessible(page, id);
      await page.setViewportSize({ width: 320, height: 800 });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, id);
    }
  }
  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keys and settings" }).waitFor();
  await assertAccessible(page, "the help");
});

test("with no script, a lesson reads whole, with its pictures, answers, code and contents", async (t) => {
  const { page } = await tab(t, { ...PHONE, javaScriptEnabled: false });
  await page.goto(`${site}closest-point.html`);
  const pictures = await page.locator("figure img").evaluateAll((all) => all.map((it) => it.alt.length > 20 && it.naturalWidth > 0));
  assert.deepEqual(pictures, course.find((it) => it.id === "closest-point").figures.map(() => true));
  assert.ok((await page.locator("p math").count()) > 20);
  assert.equal(await page.getByRole("button", { name: "Check" }).count(), 0);
  await page.getByText("Answer", { exact: true }).first().click();
  await page.locator(".blocks > details > summary").last().click();
  await page.getByText("GDScript", { exact: true }).last().waitFor();
  await page.getByRole("button", { name: "Contents" }).click();
  await page.getByRole("link", { name: "Sweeps" }).click();
  await page.getByRole("link", { name: /plain page/ }).click();
  assert.equal(page.url(), `${site}handouts/sweeps.html`);
  await page.getByRole("heading", { name: "Answer key: Sweeps" }).waitFor();
});

test("with no WebGL, the figures are stills, and answers and code are still judged", async (t) => {
  const reader = await tab(t);
  const { page } = reader;
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(`${site}closest-point.html#closest`);
  await page.getByText("has no WebGL").waitFor();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.locator("#closest").getByRole("button", { name: "Test" }).click();
  await page.getByText("Not yet.").waitFor();
  await page.locator("#closest figure svg").waitFor();
  await assertAccessible(page, "a page with no WebGL");
  await reader.drop("dot.md", '# Dot\n\n```figure f\nalt("A dot.")\np = point(0, 0)\n```\n');
  await page.getByRole("img", { name: "A dot." }).locator("path").first().waitFor({ state: "attached" });
});

test("an answer that is sent while the program loads is judged once it has, and a failure to load is told", async (t) => {
  const wasm = readdirSync(courseFolder, { recursive: true }).find((it) => it.endsWith(".wasm"));
  let release;
  added.set(wasm, new Promise((resolve) => (release = resolve)));
  const { page } = await tab(t);
  await page.goto(`${site}dot-product.html#the-shadow`);
  await page.getByRole("progressbar").waitFor();
  const question = page.locator(".question", { hasText: "You swing" });
  await question.getByRole("radio", { name: "Zero" }).check();
  await question.getByRole("button", { name: "Check" }).click();
  release(readFileSync(path.join(courseFolder, wasm)));
  await question.getByText("Right.").waitFor();

  added.set(wasm, undefined);
  await page.reload();
  await page.getByText("could not be loaded: the server answered 404").waitFor();
  await question.getByText("Answer", { exact: true }).waitFor();
});

test("a released visit's progress is shown, and new work outlasts the tab", async (t) => {
  const reader = await tab(t, { colorScheme: "light" });
  const { page } = reader;
  const old = JSON.parse(readFileSync(inProject("tests/formats/progress-1.json"), "utf8"));
  await plantProgress(page, JSON.stringify(old));
  await page.goto(site);
  await page.getByRole("link", { name: /^Go on with/ }).click();
  await reader.ready();
  const place = old.places[old.last_lesson];
  assert.equal(page.url(), `${site}${old.last_lesson}.html#${place.anchor}`);
  assert.equal(await page.evaluate(() => document.documentElement.dataset.theme), old.preferences.dark ? "dark" : "light");

  await page.goto(`${site}two-bodies.html`);
  const question = page.locator(".question:has(input[type=text])").first();
  await question.getByRole("textbox").fill("1,000");
  await question.getByRole("textbox").press("Enter");
  await question.getByRole("status").getByText(/1,000/).waitFor();
  await question.getByRole("button", { name: "Show the answer" }).click();
  const [, answer] = (await question.getByText(/^The answer is/).textContent()).match(/is (\S+?)\.?\s/);
  await question.getByRole("textbox").fill(answer);
  await question.getByRole("button", { name: "Check" }).click();
  await page.reload();
  await question.getByText("✓ done").waitFor();
  await page.getByRole("link", { name: /Two bodies 1\/\d/ }).waitFor();
  const kept = await page.evaluate(() => JSON.parse(localStorage.getItem("carom/progress.json")));
  assert.ok(old.answered.every((it) => kept.answered.includes(it)));
});

test("damaged progress is set aside by a page, which says so, and never by an embedded figure", async (t) => {
  const reader = await tab(t);
  const { page } = reader;
  const stored = (/** @type {string} */ file) => page.evaluate((file) => localStorage.getItem(`carom/${file}`), file);
  await plantProgress(page, "{oops");
  await page.goto(`${site}closest-point.html#clamp?embed`);
  await reader.ready();
  await reader.card();
  assert.deepEqual([await stored("progress.json"), await stored("progress.unread-1.json")], ["{oops", null]);

  await page.evaluate(() => (location.hash = "clamp"));
  await page.getByText("set aside").waitFor();
  assert.equal(await stored("progress.unread-1.json"), "{oops");
});

test("on a phone, a student's code is indented, tested, survives an endless loop, and outlasts the tab", async (t) => {
  const reader = await open(t, "#closest-point/closest", PHONE);
  const { page } = reader;
  const exercise = page.locator("#closest > form");
  const code = exercise.getByRole("textbox", { name: "Your code" });
  const press = (/** @type {string} */ name) => exercise.getByRole("button", { name, exact: true }).tap();
  const tryOut = async (/** @type {string} */ body, /** @type {string} */ said) => {
    await code.fill(`closest(p, a, b) = ${body}`);
    await press("Test");
    await exercise.getByText(said).waitFor();
  };
  await code.fill("");
  await code.pressSequentially("f() = {\nx\n}");
  await code.press("Tab");
  assert.equal(await code.inputValue(), "f() = {\n  x\n  }");
  await press("Undo");
  assert.equal(await code.inputValue(), "f() = {\n  x\n}");
  await press("Redo");
  await code.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Test");

  await tryOut("{ while true { } }", "This loop goes on for too long");
  await tryOut("a + dot(p - a, b - a) / dot(b - a, b - a) * (b - a)", "is not clamped");
  await press("Hint");
  await exercise.getByText("Hint 1 of").waitFor();
  const right = "if a == b { a } else { lerp(a, b, clamp(dot(p - a, b - a) / dot(b - a, b - a), 0, 1)) }";
  await tryOut(right, "It passes");
  await press("Start again");
  assert.match(await code.inputValue(), /t = 0\.5/);
  await page.reload();
  await exercise.getByText("✓ done").waitFor();
  await press("My earlier code");
  assert.equal(await code.inputValue(), `closest(p, a, b) = ${right}`);
  await code.press("Control+Enter");
  await exercise.getByText("It passes").waitFor();
});

test("a search leads to its words, links and keys turn the page, and Back retraces the way", async (t) => {
  const reader = await open(t, "closest-point.html#along-the-line");
  const { page } = reader;
  await page.getByRole("main").getByRole("link", { name: "shadow" }).first().click();
  await page.waitForURL(`${site}dot-product.html#the-shadow`);
  await page.goBack();
  await reader.ready();
  await page.keyboard.press("]");
  await page.waitForURL(`${site}circle-polygon.html`);
  await reader.ready();
  await page.keyboard.press("/");
  await page.keyboard.type("coyote tim");
  await page.keyboard.press("Enter");
  await page.waitForURL(/platformer\.html/);
  await reader.ready();
  const isSeen = () => [...CSS.highlights.get("found")].some(({ startContainer }) => {
    const { top } = startContainer.parentElement.getBoundingClientRect();
    return top > -5 && top < innerHeight;
  });
  assert.ok(await page.evaluate(isSeen));

  await page.evaluate(() => (location.hash = "euler/throw"));
  await page.waitForURL(`${site}euler.html#throw`);
  await page.goto(`${site}#no-such-lesson`);
  await page.getByText("there is no lesson called").waitFor();
});

test("the theme, the text size and a tab of code are remembered, and Copy works over plain HTTP", async (t) => {
  const plain = site.replace("127.0.0.1", PLAIN_HOST);
  const reader = await open(t, `${plain}euler.html`, { colorScheme: "light" });
  const { page } = reader;
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await page.getByRole("button", { name: "Dark" }).click();
  await page.getByRole("button", { name: "Keys and settings" }).click();
  for (const name of ["Larger text", "Larger text", "Smaller text", "Reduce motion", "Close"]) await page.getByRole("button", { name }).click();
  await page.locator("details:has(.tabs) > summary").click();
  await page.getByRole("button", { name: "Python" }).click();

  await page.goto(`${plain}dot-product.html`);
  await reader.card();
  const looks = () => [getComputedStyle(document.body).backgroundColor, getComputedStyle(document.body).fontSize];
  assert.deepEqual(await page.evaluate(looks), ["rgb(21, 24, 30)", "17.6px"]);
  await page.locator("details:has(.tabs) > summary").click();
  await page.locator(".tabs").getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  await page.goto(site);
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^def /m);
});

test("a snapshot report fits a phone, and its slider has the old picture on the left", async (t) => {
  const [lesson, baselines, report] = ["a.md", "baselines", "report.html"].map((it) => path.join(scratch, it));
  writeFileSync(lesson, "```figure f\nview(x: [0, 4], y: [0, 2])\n```\n");
  carom("snapshot", "accept", lesson, "--dir", baselines);
  writeFileSync(lesson, "```figure f\nview(x: [0, 4], y: [0, 1])\n```\n");
  assert.throws(() => carom("snapshot", "test", lesson, "--dir", baselines, "--report", report));
  added.set("report.html", readFileSync(report));
  const { page } = await tab(t, PHONE);
  await page.goto(`${site}report.html`);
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
