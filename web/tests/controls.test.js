// Presses every control on every page of the site, and checks that a reader's work outlasts the tab.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { carom, inProject } from "./harness.js";
import { open } from "./visit.js";

/**
 * @typedef {object} Widget
 * @property {string} id
 * @property {string} role
 * @property {string} name
 * @property {boolean} isEnabled
 * @property {number} y
 */

/** The key that works each kind of control. */
const KEYS = new Map([
  ["Button", "Enter"],
  ["CheckBox", "Enter"],
  ["RadioButton", "Enter"],
  ["Link", "Enter"],
  ["Slider", "ArrowRight"],
  ["Canvas", "ArrowRight"],
  ["TextInput", "Space"],
  ["MultilineTextInput", "Space"],
]);
/** These put other controls away, so they wait, in this order, until there is nothing else. */
const LATE = [/^Close$/, /^Enlarge$/, /^Reset$/, /^Back to the/, /^Edit level$/, /^Build$/, /^Try it$/, /^Arrange$/, /^Leave$/, /^Stop editing$/, /^Level \d/];
const DIALOGS = ["Export", "Keys and settings"];
/** More than any page has. */
const MOST = 3000;
/**
 * The identity of each control that has been worked, on any page.
 * @type {Set<string>}
 */
const worked = new Set();

/**
 * The controls that are enabled two frames from now, and whether a dialog covers some of them.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<{enabled: Widget[], hasDialog: boolean}>}
 */
async function controls(page) {
  const { state, json, hasDialog } = await page.evaluate(async ([roles, dialogs]) => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const wanted = globalThis.caromWidgets.filter((it) => it.isEnabled && roles.includes(it.role));
    const hasDialog = globalThis.caromWidgets.some((it) => it.role === "Label" && dialogs.includes(it.name));
    return { state: document.body.className, json: JSON.stringify(wanted), hasDialog };
  }, [[...KEYS.keys()], DIALOGS]);
  assert.equal(state, "ready", "the notebook has stopped");
  return { enabled: JSON.parse(json), hasDialog };
}

/**
 * Gives a control the focus, which scrolls to it, and presses its key.
 * @param {import("playwright-core").Page} page
 * @param {Widget} control
 */
async function work(page, { id, role }) {
  await page.evaluate(async (id) => {
    globalThis.caromFocus = id;
    // The notebook draws a frame only when something has happened.
    const canvas = document.querySelector("canvas");
    const frame = () => {
      canvas.dispatchEvent(new KeyboardEvent("keyup", { key: "F9" }));
      return new Promise(requestAnimationFrame);
    };
    for (let left = 600; "caromFocus" in globalThis && left > 0; left--) await frame();
    // A control claims its keys in the frame after it gets the focus.
    await frame();
  }, id);
  await page.keyboard.press(KEYS.get(role));
}

/**
 * What tells one control from another. The window's own tests press each figure's copy of a control. Here one copy
 * stands for the rest, unless `CAROM_THOROUGH` is set.
 * @param {Widget} control
 * @returns {string}
 */
function identity({ id, role, name }) {
  // A menu can close before all of it has been pressed, so each is opened until the last of it has been.
  const isOwn = process.env.CAROM_THOROUGH || (name === "More" && !worked.has("ButtonBack to the original"));
  return (isOwn ? id : role) + name;
}

/**
 * Works every control of one lesson, and those that this brings to light.
 * @param {import("./harness.js").Notebook} notebook
 * @param {{id: string, title: string}} lesson
 * @returns {Promise<string[]>} The name of each, in the order that they were worked.
 */
async function workEverything(notebook, lesson) {
  const { page } = notebook;
  if (process.env.CAROM_THOROUGH) worked.clear();
  const names = [];
  let behind = new Set();
  /** @param {Widget} control */
  const turn = (control) => LATE.findIndex((pattern) => pattern.test(control.name));
  while (names.length < MOST) {
    const { enabled, hasDialog } = await controls(page);
    if (!hasDialog) behind = new Set(enabled.map((it) => it.id));
    const reachable = enabled.filter((it) => !hasDialog || !behind.has(it.id));
    // An enlarged figure has the controls that it has on the page, so they are worked there just once a lesson.
    const isEnlarged = !hasDialog && enabled.some((it) => it.name === "Close");
    const isRepeat = isEnlarged && names.filter((name) => name === "Enlarge").length > 1;
    const fresh = reachable.filter((it) => it.name === "Close" || !(isRepeat || worked.has(identity(it))));
    if ((await page.title()) !== `${lesson.title} – carom`) {
      await notebook.goTo(`#${lesson.id}`);
      continue;
    }
    const [next] = fresh.sort((a, b) => turn(a) - turn(b) || a.y - b.y);
    if (next === undefined) {
      // The title follows a moment after a link has led to another page.
      await notebook.settle();
      if ((await page.title()) === `${lesson.title} – carom`) return names;
      continue;
    }
    await work(page, next);
    worked.add(identity(next));
    names.push(next.name);
  }
  assert.fail(`the controls never ran out: ${names.slice(-20)}`);
}

for (const lesson of JSON.parse(carom("list", "--json"))) {
  test(`every control of ${lesson.id} can be pressed`, async (t) => {
    const notebook = await open(t, `#${lesson.id}`, { viewport: { width: 480, height: 320 } });
    const names = await workEverything(notebook, lesson);
    t.diagnostic(`${names.length} controls`);
    // The first page has no exercise, and no code.
    const ofLessons = lesson.id === "start" ? [] : ["Copy", "GDScript", "Test", "Start again"];
    for (const name of ["Download", "Enlarge", "Copy link", "Back to the original", ...ofLessons]) {
      assert.ok([...worked].some((it) => it.endsWith(name)), `${name} was never pressed, of ${names}`);
    }
  });
}

test("Copy puts a block of code on the clipboard", async (t) => {
  const notebook = await open(t, "", { viewport: { width: 1040, height: 700 } });
  await notebook.drop("code.md", "# Code\n\n```rust\nlet t = 1;\n```\n");
  await notebook.click("Copy");
  await notebook.find("✓");
  assert.equal(await notebook.page.evaluate(() => navigator.clipboard.readText()), "let t = 1;\n");
});

test("a dropped level and its edits outlast a reload, and dropping it again opens what was saved", async (t) => {
  const notebook = await open(t, "", { viewport: { width: 1040, height: 1200 } });
  const level = readFileSync(inProject("tests/formats/lessons-1/level.md"), "utf8");
  const download = async () => {
    const [file] = await Promise.all([notebook.page.waitForEvent("download"), notebook.click("Save file")]);
    return readFileSync(await file.path(), "utf8");
  };
  await notebook.drop("my-level.md", level);
  await notebook.click("Edit level");
  await notebook.click("Triangle");

  await notebook.page.reload();
  await notebook.find(/^Your unsaved changes/);
  assert.match(await download(), /\ntriangle\(/);

  await notebook.drop("my-level.md", level);
  await notebook.find("Bring back mine");
  await notebook.click("Edit level");
  assert.equal(await download(), level);
});

test("on a phone, a student's code is tested, survives an endless loop, and outlasts the tab", async (t) => {
  const notebook = await open(t, "#closest-point/closest", { viewport: { width: 375, height: 740 } });
  const { keyboard } = notebook.page;
  /** @param {string} body */
  const tryOut = async (body) => {
    await notebook.goTo("#closest-point/closest");
    await notebook.click("Your code");
    await keyboard.press("Control+a");
    await keyboard.insertText(`closest(p, a, b) = ${body}`);
    await notebook.settle();
    await notebook.click("Test");
  };
  await tryOut("{ while true { } }");
  await notebook.find(/This loop goes on for too long/);
  await tryOut("a + dot(p - a, b - a) / dot(b - a, b - a) * (b - a)");
  await notebook.find(/is not clamped/);
  await tryOut("if a == b { a } else { lerp(a, b, clamp(dot(p - a, b - a) / dot(b - a, b - a), 0, 1)) }");
  await notebook.page.reload();
  await notebook.find(/DONE/);
  await notebook.click("Test");
  await notebook.find(/It passes/);
});
