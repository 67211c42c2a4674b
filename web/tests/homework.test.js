// A term's teaching on the site: the lecture, handing in, marking, and what is printed.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { carom, inProject, serve } from "./harness.js";
import { added, open, PHONE, scratch, tab } from "./visit.js";

const SPRINGS = inProject("tests/formats/hand-in-1/springs.md");

/**
 * @param {import("node:test").TestContext} t
 * @param {object} options
 * @returns {Promise<import("./reader.js").Reader>}
 */
function openSprings(t, options = {}) {
  added.set("lessons/list.txt", "springs.md").set("lessons/springs.md", readFileSync(SPRINGS));
  return open(t, "#springs", options);
}

test("work is handed in, marked by the command and on the site, and opened in another browser", async (t) => {
  const reader = await openSprings(t);
  const { page } = reader;
  await page.getByLabel("Your answer to (a) The force").fill("(6, 8)");
  await page.getByLabel("Your answer to (b) Its size").fill("10");
  await page.keyboard.press("Enter");
  await page.getByText("(b) is right.").waitFor();
  const field = reader.control(await reader.card("swing"), /^Stiffness.* value$/);
  await field.fill("9");
  await field.press("Enter");
  await page.getByText("1/4").first().waitFor();

  await page.getByRole("button", { name: "Hand in" }).click();
  await page.getByLabel("Your name").fill("O'Neil, Zoë");
  const work = await reader.download(() => page.keyboard.press("Enter"));
  assert.equal(work.name, "hand-in-O-Neil-Zoë.json");
  await page.getByText("Give that file to your teacher").waitFor();
  const file = path.join(scratch, work.name);
  writeFileSync(file, work.bytes);
  const row = /"O'Neil, Zoë","",1,0\.5,"",1\.5,2,/;
  assert.match(readFileSync(carom("marks", SPRINGS, file, "-o", path.join(scratch, "marks.csv")), "utf8"), row);

  await page.getByRole("button", { name: "Teach…" }).click();
  await reader.click(reader.stage, "Marks");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), reader.click(reader.stage, "Choose files…")]);
  await chooser.setFiles(file);
  await reader.find(reader.stage, "1 chosen");
  assert.match((await reader.download(() => reader.click(reader.stage, "Download"))).bytes.toString(), row);
  await reader.find(reader.stage, /Got the hint/);

  const other = await openSprings(t, PHONE);
  await other.page.getByRole("button", { name: "Contents" }).click();
  await other.page.getByRole("button", { name: "Hand in" }).click();
  const [picker] = await Promise.all([other.page.waitForEvent("filechooser"), other.page.getByRole("button", { name: "Open a hand-in…" }).click()]);
  await picker.setFiles(file);
  await other.page.getByText("The work of O'Neil, Zoë is open").waitFor();
  await other.page.getByRole("button", { name: "Dismiss" }).click();
  await other.page.getByText("Make one whole swing").scrollIntoViewIfNeeded();
  await other.page.getByRole("button", { name: "Show mine" }).click();
  assert.equal(await other.control(await other.card("swing"), /^Stiffness.* value$/).inputValue(), "9");
  await other.page.getByLabel("Your answer to (b) Its size").scrollIntoViewIfNeeded();
  await other.page.getByText("Your last answer: (6, 8); 10").waitFor();
});

test("Present follows a clicker with its figures live, and Teach downloads the same files as the commands", async (t) => {
  const reader = await openSprings(t);
  const { page, stage } = reader;
  await page.getByRole("button", { name: "Present" }).click();
  await reader.find(stage, "Next slide");
  await page.keyboard.press("PageDown");
  await reader.find(stage, "Springs: A weight on a spring");
  await reader.drag(await reader.find(stage, "Point weight"), -200, 0);
  const dragged = await reader.value(stage, "Point weight");
  assert.notEqual(dragged, "(6.00, 0.00)");
  await reader.click(stage, "Next slide");
  await reader.find(stage, "Springs: Measure the stretch");
  await page.keyboard.press("Escape");
  await stage.waitFor({ state: "hidden" });
  assert.equal(await reader.value(await reader.card("hooke"), "Point weight"), dragged);

  await page.getByRole("button", { name: "Teach…" }).click();
  for (const [button, command, name] of [["Slides", "slides", "a.pdf"], ["PowerPoint deck", "slides", "a.pptx"], ["Quiz", "quiz", "a.xml"]]) {
    await reader.click(stage, button);
    const { bytes } = await reader.download(() => reader.click(stage, "Download"));
    const native = readFileSync(carom(command, SPRINGS, "-o", path.join(scratch, name)));
    // A picture may differ by one part in 255.
    assert.ok(bytes.subarray(0, 4).equals(native.subarray(0, 4)) && Math.abs(bytes.length / native.length - 1) < 0.01, name);
    await reader.find(stage, /^Downloaded /);
  }
  await reader.find(stage, /^Left out springs#stiffer/);
});

test("a lesson's own font reaches its prose, its live figure and its exports", async (t) => {
  const folder = path.join(scratch, "chinese");
  mkdirSync(folder);
  copyFileSync(inProject("tests/lessons/strokes.ttf"), path.join(folder, "strokes.ttf"));
  const lesson = path.join(folder, "a.md");
  writeFileSync(lesson, '---\nlang: zh\nfonts: [strokes.ttf]\n---\n# 十二\n\n```figure f\nalt("A")\np = point(0, 0, label: "一二十")\n```\n');
  const server = await serve(carom("site", lesson, "-o", path.join(folder, "site")));
  t.after(server.close);
  const reader = await tab(t);
  await reader.page.goto(`${server.site}a.html`);
  const { bytes } = await reader.export(await reader.card(), ["SVG"]);
  assert.equal(bytes.toString(), readFileSync(carom("render", `${lesson}#f`, "-o", path.join(folder, "a.svg")), "utf8"));
  assert.ok(await reader.page.evaluate(() => [...document.fonts].some((it) => it.family === "own-0" && it.status === "loaded")));
  assert.equal(await reader.page.locator(".notice p").count(), 0);
});

test("six questions with their diagrams print on two A4 pages a version", async (t) => {
  const question = (/** @type {number} */ number) =>
    `## ${number}\n\`\`\`figure f${number}\nview(x: [-5, 5], y: [-3, 3])\nv = (vary(3, min: 1, max: 4), 2)\narrow((0, 0), v)\n\`\`\`\n` +
    `\`\`\`question q${number}\nask("A ball moves as the arrow shows. Read its velocity from the diagram, and find its speed.")\nanswer(v)\nanswer(length(v))\n\`\`\`\n`;
  const lesson = path.join(scratch, "six.md");
  writeFileSync(lesson, `# Six\n${[1, 2, 3, 4, 5, 6].map(question).join("")}`);
  const sheet = carom("handout", lesson, "-o", path.join(scratch, "six.html"), "--questions-only", "--variants", "3");
  const { page } = await tab(t);
  await page.setContent(readFileSync(sheet, "utf8"));
  assert.equal(await page.locator("figure").count(), 18);
  assert.equal((await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g).length, 6);
});
