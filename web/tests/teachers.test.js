// Lessons that are not the course's: listed, dropped, or published from a release archive with no Rust to be had.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { carom, inProject, recipeIn, serve } from "./harness.js";
import { added, open, scratch, site, tab } from "./visit.js";

const LESSON = '# Springs\n\n![A chart](<my pictures/a.png>)\n\n```figure f\nalt("A dot.")\np = point(0, 0)\n```\n';

test("a lesson that is copied in and listed appears, with its image and a plain page", async (t) => {
  added.set("lessons/list.txt", "\ufeff# Ours\r\n1 springs.md\r\ngone.md\r\n");
  added.set("lessons/1 springs.md", LESSON);
  added.set("lessons/my pictures/a.png", readFileSync(inProject("tests/formats/scene-1.png")));
  const reader = await open(t, "euler.html");
  const { page } = reader;
  await page.getByText("gone.md: the server answered 404").waitFor();
  await page.getByRole("link", { name: "Springs" }).click();
  await page.waitForURL(`${site}#springs`);
  await reader.find(await reader.card("f"), "Point p");
  assert.ok(await page.getByRole("img", { name: "A chart" }).evaluate((it) => it.naturalWidth > 0));
  await page.getByRole("link", { name: /plain page/ }).click();
  await page.waitForURL(/^blob:/);
  await page.getByRole("img", { name: "A chart" }).waitFor();
});

test("a teacher's list keeps its order, names its clashes, and waits for no image", async (t) => {
  added.set("lessons/list.txt", "1-work.md\n2-work.md\nplay.md\ndot-product.md");
  added.set("lessons/1-work.md", "# Homework\n\n![A chart](a.png)\n\nSee [that](play.md) or [this](<my sheet.pdf>).");
  added.set("lessons/2-work.md", "# Second").set("lessons/play.md", "# Homework").set("lessons/dot-product.md", "# Our shadows");
  added.set("lessons/a.png", new Promise(() => {}));
  const { page } = await open(t, "#work");
  await page.getByText("2-work.md is left out").waitFor();
  const names = (await page.locator(".lesson .name").allTextContents()).join("|");
  assert.match(names, /Euler integration\|Our shadows\|\d Closest point.*Homework \(work\)\|Homework \(play\)$/);
  assert.equal(await page.getByRole("link", { name: "that" }).getAttribute("href"), "./#play");
  assert.equal(await page.getByRole("link", { name: "this", exact: true }).getAttribute("href"), "./lessons/my%20sheet.pdf");
  await page.getByRole("link", { name: "Our shadows" }).click();
  await page.getByRole("heading", { name: "Our shadows" }).waitFor();
});

test("a dropped PNG or lesson opens, its GIF and handout download, and it stays until it is closed", async (t) => {
  const reader = await open(t, "euler.html");
  const { page } = reader;
  await reader.drop("springs.md", LESSON.replace(/!.*/, ""));
  await page.getByRole("heading", { name: "Springs" }).waitFor();
  assert.match((await reader.export(await reader.card(), ["Handout"])).bytes.toString(), /<h1[^>]*>Springs/);
  await page.goBack();
  await page.getByRole("heading", { name: "Euler integration" }).waitFor();
  await reader.drop("photo.png", readFileSync(inProject("docs/screenshot.png")).subarray(0, 4000));
  await page.getByText("holds no scene").waitFor();
  await reader.drop("scene-1.png", readFileSync(inProject("tests/formats/scene-1.png")));
  await page.getByRole("button", { name: "Close this lesson" }).waitFor();
  await page.reload();
  await reader.ready();
  const card = await reader.card();
  assert.equal(carom("eval", "[g, time]", "--in", await reader.copy(card)), "[4, 1]");
  assert.equal((await reader.export(card, ["Light", "GIF"])).bytes.subarray(0, 6).toString(), "GIF89a");
  await page.getByRole("button", { name: "Close this lesson" }).click();
  await page.waitForURL(`${site}workbench.html`);
  await page.getByRole("link", { name: "Springs", exact: true }).last().click();
  await page.waitForURL(`${site}#springs`);
  assert.equal(await page.locator(".lesson[data-reading]").count(), 1);
});

test("a dropped level and its edits outlast a reload, and dropping it again opens what was saved", async (t) => {
  const reader = await open(t, "");
  const level = readFileSync(inProject("tests/formats/lessons-1/level.md"), "utf8");
  const save = async () => (await reader.download(() => reader.click(card, "Save file"))).bytes.toString();
  await reader.drop("my-level.md", level);
  const card = await reader.card();
  await reader.click(card, "Edit level");
  await reader.click(card, "Triangle");

  await reader.page.reload();
  await reader.page.getByText(/^Your unsaved changes/).waitFor();
  await reader.page.getByRole("button", { name: "Dismiss" }).click();
  await reader.card();
  assert.match(await save(), /\ntriangle\(/);

  await reader.drop("my-level.md", level);
  await reader.find(await reader.card(), "Bring back mine");
  await reader.click(card, "Edit level");
  assert.equal(await save(), level);
});

test("Source is typed in by mouse and keys, changes the figure, and is back after a reload", async (t) => {
  const reader = await open(t, "closest-point.html#clamp");
  const card = await reader.card("clamp");
  await reader.click(card, "More");
  await reader.click(card, "Source");
  const { x, y } = await reader.control(card, "Source of the figure").boundingBox();
  await reader.page.mouse.click(x + 200, y + 10);
  await reader.settle();
  await reader.page.keyboard.press("Control+End");
  await reader.page.keyboard.type("\nextra = point(1, 1)", { delay: 20 });
  await reader.find(card, "Point extra");
  await reader.page.reload();
  await reader.find(await reader.card("clamp"), "Point extra");
});

test("every released link opens its figure, pasted or followed", async (t) => {
  const reader = await open(t, "start.html");
  for (const link of readFileSync(inProject("tests/formats/links-1.txt"), "utf8").trim().split("\n")) {
    await reader.page.evaluate((link) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", link);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, link);
    const [, lesson, figure] = link.match(/#([^/]*)\/([^?]*)/);
    await reader.page.waitForURL((url) => url.href.includes(lesson) && url.hash.includes(figure));
    await reader.ready();
    const copied = await reader.copy(await reader.card(figure));
    assert.deepEqual(recipeIn(copied).scene, recipeIn(carom("link", link)).scene);
  }
});

test("from the release archive, with no Rust, a new lesson becomes a site that works offline and is replaced by a rebuild", async (t) => {
  const dist = inProject(process.env.CAROM_DIST_FOLDER ?? "dist");
  const home = path.join(scratch, "a teacher");
  mkdirSync(path.join(home, "term"), { recursive: true });
  execFileSync("tar", ["-xf", path.join(dist, readdirSync(dist).find((it) => it.endsWith(".tar.gz"))), "-C", home, "--strip-components=1"]);
  for (const file of ["LICENSE-MIT", "LICENSE-CRATES.txt", "LICENSE-FONTS.txt", "docs/web.md"]) assert.ok(existsSync(path.join(home, file)), file);
  // The only folder on the PATH is the archive's own.
  const run = (/** @type {string[]} */ ...words) => execFileSync("carom", words, { cwd: path.join(home, "term"), env: { PATH: home }, stdio: "pipe" });
  run("new", "1-first.md");
  writeFileSync(path.join(home, "term/2-springs.md"), LESSON.replace("my pictures/a.png", "a.jpg"));
  copyFileSync(inProject("tests/lessons/photo.jpg"), path.join(home, "term/a.jpg"));
  const build = () => run("site", ".", "-o", "../class", "--title", "Year 9");
  build();
  writeFileSync(path.join(home, "class/lessons/late.md"), "# Late\n");
  appendFileSync(path.join(home, "class/lessons/list.txt"), "late.md\n");

  const server = await serve(path.join(home, "class"));
  t.after(server.close);
  const reader = await tab(t, { serviceWorkers: "allow" });
  const { page } = reader;
  await page.goto(server.site);
  await page.getByRole("heading", { name: "Year 9" }).waitFor();
  assert.equal(await page.getByText("Euler").count(), 0);
  await page.getByRole("link", { name: /^Start at/ }).click();
  const card = await reader.card();
  const point = await card.getByRole("slider", { name: /^Point / }).first().getAttribute("aria-label");
  const before = await reader.value(card, point);
  await reader.drag(await reader.find(card, point), 40, 30);
  assert.notEqual(await reader.value(card, point), before);
  const kept = (/** @type {string} */ file) => page.evaluate(async (file) => (await caches.match(file))?.text(), file);
  const until = async (/** @type {() => Promise<unknown>} */ isSo) => {
    for (let left = 300; !(await isSo()); left--) await page.waitForTimeout(left > 0 ? 100 : assert.fail(`never so: ${isSo}`));
  };
  await until(() => kept("lessons/late.md"));

  server.pause(true);
  await page.goto(`${server.site}#springs/f`);
  await reader.find(await reader.card("f"), "Point p");
  assert.ok(await page.getByRole("img", { name: "A chart" }).evaluate((it) => it.naturalWidth > 0));
  await page.getByRole("link", { name: "3 Late" }).first().waitFor();

  server.pause(false);
  rmSync(path.join(home, "term/1-first.md"));
  appendFileSync(path.join(home, "term/2-springs.md"), "\nNew words.\n");
  build();
  await page.reload();
  await page.getByText("New words.").waitFor();
  await until(async () => !(await kept("first.html")));
  server.pause(true);
  await page.reload();
  await page.getByText("New words.").waitFor();
  await reader.card("f");
});
