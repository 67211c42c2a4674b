import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { after, afterEach, test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { carom, folder, inProject, launch, Notebook, recipeIn, scratch, serve, withoutHash } from "./harness.js";

const added = new Map();
const { server, site } = await serve(added);
const browser = await launch();
const course = JSON.parse(carom("list", "--json"));
const strays = [];
const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

async function newPage(options) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: { width: 1040, height: 900 }, permissions, ...options });
  await context.addInitScript(() => (globalThis.caromWidgets = []));
  context.on("request", (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(site) || strays.push(request.url()));
  context.on("weberror", (error) => strays.push(error.error()));
  context.setDefaultTimeout(60_000);
  return context.newPage();
}

async function open(fragment, options) {
  const page = await newPage(options);
  await page.goto(site + fragment);
  await page.waitForSelector("body.ready", { state: "attached" });
  return new Notebook(page);
}

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  added.clear();
  assert.deepEqual(strays.splice(0), [], "errors, or requests that leave the site");
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

function nativeFile(link, extension) {
  return readFileSync(carom("render", link, "-o", path.join(scratch, `native.${extension}`)));
}

function assertSamePixels(web, link, what) {
  const [ours, native] = [web, nativeFile(link, "png")].map((file) => PNG.sync.read(file));
  assert.deepEqual([ours.width, ours.height], [native.width, native.height], what);
  assert.equal(ours.data.filter((byte, index) => byte !== native.data[index]).length, 0, `bytes that differ in ${what}`);
}

test("the program is at most 5 MB gzipped", (t) => {
  const size = ["carom_bg.wasm", "carom.js"].reduce((sum, file) => sum + gzipSync(readFileSync(path.join(folder, file))).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 5e6);
});

test("each lesson opens, a handle drags, and the link and the PNG carry what was done", async () => {
  const notebook = await open("", { viewport: { width: 1040, height: 1400 } });
  for (const [index, lesson] of course.entries()) {
    await notebook.click(new RegExp(`^(\\d+  )?${lesson.title}$`));
    assert.equal(await notebook.page.title(), `${lesson.title} – carom`);
    assert.equal(notebook.page.url(), `${site}#${lesson.id}`);
    // One flat figure and one in 3D stand for the rest.
    if (process.env.CAROM_THOROUGH ? index < 1 || index > 12 : !["dot-product", "plane-line"].includes(lesson.id)) continue;

    const figure = lesson.figures.find((it) => it.worlds.length === 0 && it.params.some((param) => param.kind === "point"));
    await notebook.goTo(`#${lesson.id}/${figure.id}`);
    const handle = await notebook.find(/^Point /, 30);
    await notebook.drag(handle, 45, -30);
    const link = await notebook.copy("Copy link", handle.y);
    const name = handle.name.slice("Point ".length);
    assert.ok(link.startsWith(`${site}#${lesson.id}/${figure.id}?scene=`), link);
    assert.notEqual(carom("eval", name, "--in", link), carom("eval", name, "--in", `${lesson.id}#${figure.id}`));
    const png = await notebook.export([], handle.y);
    assert.equal(png.name, `${lesson.id}-${figure.id}.png`);
    assertSamePixels(png.bytes, link, png.name);
  }
});

test("every world comes to the native state hash in each named state, and to the native pixels", async (t) => {
  const notebook = await open("#euler/throw?embed", { viewport: { width: 722, height: 1100 } });
  const kinds = new Set();
  let count = 0;
  const ownWorld = inProject("tests/formats/lessons-1/simulate.md");
  for (const { id, figures } of [...course, { ...JSON.parse(carom("list", ownWorld, "--json"))[0], id: ownWorld }]) {
    const drawn = new Set();
    for (const figure of figures.filter((it) => it.worlds.length > 0 || process.env.CAROM_THOROUGH)) {
      const target = `${id}#${figure.id}`;
      let link;
      for (const state of figure.states.length > 0 ? figure.states : [undefined]) {
        link = carom("link", target, "--embed", ...(state ? ["--state", state] : []));
        // The browser has to work the hash out, since it is sent none that it could repeat.
        await notebook.goTo(withoutHash(link));
        assert.deepEqual(recipeIn(await notebook.copy("Copy link")), recipeIn(link), `${target}, ${state}`);
        count += 1;
      }
      if (process.env.CAROM_THOROUGH || !drawn.has(figure.worlds[0])) assertSamePixels((await notebook.export()).bytes, link, target);
      drawn.add(figure.worlds[0]);
      figure.worlds.forEach((kind) => kinds.add(kind));
    }
  }
  t.diagnostic(`${count} states`);
  assert.deepEqual([...kinds].sort(), ["arena", "motion", "planet", "rigid", "simulate", "track"]);
});

test("a link in the prose is followed, and Back and Forward retrace the way", async () => {
  const notebook = await open("#closest-point/along-the-line");
  const { page } = notebook;
  const before = await notebook.find("Along the line");
  await notebook.click("shadow");
  assert.equal(page.url(), `${site}#dot-product/the-shadow`);
  await page.goBack();
  assert.deepEqual(await notebook.find("Along the line"), before);
  await page.goForward();
  await notebook.find(/^The dot product of two vectors/);
  await notebook.goTo("#no-such-lesson");
  await notebook.find(/there is no lesson called/);
});

test("progress and place outlast the tab, and damaged progress is set aside", async () => {
  const notebook = await open("#dot-product/shadow");
  const { page } = notebook;
  await notebook.click("Zero");
  const question = await notebook.find(/DONE/);
  await page.goto(site);
  assert.ok(Math.abs((await notebook.find(/DONE/)).y - question.y) < 450);
  await page.evaluate(() => localStorage.setItem("carom/progress.json", "{oops"));
  await page.reload();
  await notebook.find(/set aside/);
  assert.equal(await page.evaluate(() => localStorage.getItem("carom/progress.unread-1.json")), "{oops");
});

const LESSON = '# Springs\n\n![A chart](<my pictures/a.png>)\n\n```figure f\nalt("A dot.")\np = point(0, 0)\n```\n';

test("a lesson that is copied in and listed appears, with its image and a plain page", async () => {
  added.set("lessons/list.txt", "\ufeff# Ours\r\n1 springs.md\r\ngone.md\r\n");
  added.set("lessons/1 springs.md", LESSON);
  added.set("lessons/my pictures/a.png", readFileSync(inProject("tests/formats/scene-1.png")));
  const notebook = await open("#springs");
  await Promise.all([notebook.find("A chart"), notebook.find(/gone.md: the server answered 404/)]);
  const { page } = notebook;
  await page.getByRole("link", { name: "Springs" }).press("Enter");
  await page.getByRole("img", { name: "A chart" }).waitFor();
  await page.goto(site);
  await page.waitForSelector("body.ready", { state: "attached" });
  await page.getByRole("link", { name: "Closest point" }).press("Enter");
  await page.getByRole("heading", { name: "Clamping", exact: true }).waitFor();
});

test("a dropped PNG or lesson opens, and its GIF and handout download", async () => {
  const notebook = await open("");
  await notebook.drop("springs.md", LESSON.replace(/!.*/, ""));
  await notebook.find("A dot.");
  assert.match((await notebook.export(["Handout of the lesson"])).bytes.toString(), /<h1[^>]*>Springs/);
  await notebook.drop("photo.png", readFileSync(inProject("docs/screenshot.png")).subarray(0, 4000));
  await notebook.find(/holds no scene/);
  const png = inProject("tests/formats/scene-1.png");
  await notebook.drop("scene-1.png", readFileSync(png));
  await notebook.find("Play");
  await notebook.page.reload();
  assert.equal(carom("eval", "[g, time]", "--in", await notebook.copy("Copy link")), "[4, 1]");
  assert.ok((await notebook.export(["Light", "GIF"])).bytes.subarray(0, 6).toString() === "GIF89a");
});

test("the embed code shows one live figure, and lets the page round it scroll", async () => {
  const notebook = await open("#closest-point/clamp");
  const code = await notebook.copy("Copy embed code");
  assert.match(code, /allow="clipboard-write"/);
  added.set("blog.html", `<body style="margin: 0; height: 3000px">${code}`);
  const { page } = notebook;
  await page.goto(`${site}blog.html`);
  const frame = page.mainFrame().childFrames()[0];
  const embedded = new Notebook(page, frame);
  await embedded.drag(await embedded.find("Point p"), -120, 60);
  assert.equal((await embedded.find("Point p")).value, "(1.00, 1.50)");
  await embedded.find("Export…");
  await embedded.click("More");
  await embedded.find("Copy link");
  assert.ok(await frame.evaluate(() => !caromWidgets.some((it) => it.name === "Search")));
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 0);
});

test("in a frame on a phone, a finger drags a handle, and scrolls the page over the rest of a picture", async () => {
  added.set("blog.html", '<meta name="viewport" content="width=device-width"><body style="margin: 0; height: 3000px">' +
    '<iframe src="./#plane-line/crossing?embed" style="width: 100%; height: 600px; border: 0"></iframe>');
  const page = await newPage(PHONE);
  await page.goto(`${site}blog.html`);
  const embedded = new Notebook(page, page.mainFrame().childFrames()[0]);
  const handle = await embedded.find("Point p1");
  await embedded.swipe(handle, 0, -30);
  assert.notEqual((await embedded.find("Point p1")).value, handle.value);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await embedded.swipe({ x: 20, y: 170 }, 2, -120);
  await page.waitForFunction(() => scrollY > 0);
});

test("on a phone a finger drags a handle and scrolls over the rest of a picture, and a PNG downloads", async () => {
  const notebook = await open("#plane-line/crossing", PHONE);
  const [handle, other] = [await notebook.find("Point p1"), await notebook.find("Point p2")];
  await notebook.swipe(handle, 0, 40);
  const moved = await notebook.find("Point p1");
  assert.notEqual(moved.value, handle.value);
  assert.deepEqual(await notebook.find("Point p2"), other);
  await notebook.swipe({ x: 200, y: handle.y }, 3, 120);
  const [first, second] = [await notebook.find("Point p1"), await notebook.find("Point p2")];
  assert.ok(second.y > other.y + 50 && Math.abs(second.x - other.x) < 1 && first.value === moved.value);
  assert.equal((await notebook.export([], first.y)).name, "plane-line-crossing.png");
});

test("it says that it is loading, and says when there is no WebGL", async () => {
  const page = await newPage();
  let release;
  added.set("carom_bg.wasm", new Promise((resolve) => (release = resolve)));
  await page.goto(site, { waitUntil: "commit" });
  await page.getByRole("progressbar").waitFor();
  release(undefined);
  await page.getByRole("progressbar").waitFor({ state: "hidden" });

  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.reload();
  await page.getByText("needs WebGL").waitFor();
  await page.getByRole("link", { name: "Euler integration" }).click();
  await page.getByRole("heading", { name: "One step" }).waitFor();
});
