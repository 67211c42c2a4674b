// Works every control of every figure by the keyboard, as someone with a screen reader would.
import assert from "node:assert/strict";
import { test } from "node:test";
import { carom } from "./harness.js";
import { open } from "./visit.js";

/** @typedef {import("./reader.js").Reader} Reader */
/** @typedef {import("playwright-core").Locator} Locator */

/** These put other controls away, so they wait, in this order, until there is nothing else. */
const LATE = [/^Close$/, /^Enlarge$/, /^Reset$/, /^Back to the/, /^Edit level$/, /^Build$/, /^Try it$/, /^Arrange$/, /^Leave$/, /^Stop editing$/, /^Level \d/];
/** More than any figure has. */
const MOST = 300;
/**
 * The name of each control that has been worked. The window's own tests press each figure's copy of a control. Here one
 * copy stands for the rest, unless `CAROM_THOROUGH` is set.
 * @type {Set<string>}
 */
const worked = new Set();

/**
 * Works every control of one card, and those that this brings to light.
 * @param {Reader} reader
 * @param {Locator} card
 */
async function workEverything(reader, card) {
  if (process.env.CAROM_THOROUGH) worked.clear();
  const own = new Set();
  const turn = (/** @type {{name: string}} */ { name }) => LATE.findIndex((pattern) => pattern.test(name));
  for (let count = 0; count < MOST; count++) {
    const isStaged = await reader.stage.isVisible();
    const holder = isStaged ? reader.stage : card;
    await holder.locator(".easel + .mirror").waitFor({ state: "attached" });
    const controls = await holder.locator(".mirror > :not(span, [aria-disabled=true])").evaluateAll((all) =>
      all.map((it) => ({ widget: it.dataset.widget, name: it.ariaLabel ?? it.textContent, key: it.matches("button") ? "Enter" : it.matches("div") ? "ArrowRight" : "Space" })),
    );
    // A menu can close before all of it has been pressed, so each is opened until the last of it has been.
    const isDue = (/** @type {string} */ name) => name === "More" && !worked.has("Back to the original") && !own.has(name);
    const fresh = controls.filter(({ name }) => !worked.has(name) || name === "Close" || isDue(name));
    // A dialog's controls come after those that it covers.
    const [next] = (isStaged ? fresh.reverse() : fresh).sort((a, b) => turn(a) - turn(b));
    if (next === undefined) return;
    await holder.locator(`[data-widget="${next.widget}"]`).press(next.key);
    await reader.page.evaluate(async () => {
      for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
    });
    worked.add(next.name);
    own.add(next.name);
  }
  assert.fail(`the controls never ran out: ${[...own].slice(-20)}`);
}

test("every control can be worked, and each figure's room was right at this width", async (t) => {
  const reader = await open(t, "", { viewport: { width: 352, height: 480 } });
  const { page } = reader;
  for (const lesson of JSON.parse(carom("list", "--json"))) {
    await page.goto(new URL(`${lesson.id}.html`, page.url()).href);
    await reader.ready();
    for (const name of await page.locator(".card").evaluateAll((all) => all.map((it) => it.dataset.figure))) {
      const card = await reader.live(page.locator(`.card[data-figure="${name}"]`));
      assert.equal(await card.evaluate((it) => it.style.getPropertyValue("--now")), "", `the height of ${lesson.id}, figure ${name}`);
      await workEverything(reader, card);
    }
    assert.equal(await page.locator(".trouble").textContent(), "");
  }
  t.diagnostic(`${worked.size} controls`);
  for (const name of ["Download", "Copy link", "Source of the figure", "Back to the original", "Edit level", "Build", "Plunge"]) {
    assert.ok(worked.has(name) || process.env.CAROM_THOROUGH, `${name} was never worked`);
  }
});

test("Tab alone goes through a figure and on, and its points and sliders take keys and typed values", async (t) => {
  const reader = await open(t, "circle-polygon.html#three-regions");
  const { keyboard } = reader.page;
  const card = await reader.card("regions");
  const focused = () => reader.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const tabTo = async (/** @type {string} */ name) => {
    for (let left = 40; (await focused()) !== name; left--) {
      assert.ok(left > 0, `Tab never came to ${name}`);
      await keyboard.press("Tab");
    }
  };
  const type = async (/** @type {string} */ text) => {
    await keyboard.press("Control+a");
    await keyboard.type(text);
    await keyboard.press("Enter");
    await reader.settle();
  };

  await tabTo("Point p");
  const start = await reader.value(card, "Point p");
  await keyboard.press("ArrowUp");
  await reader.settle();
  assert.notEqual(await reader.value(card, "Point p"), start);
  await keyboard.press("Control+z");
  await reader.settle();
  assert.equal(await reader.value(card, "Point p"), start);
  await tabTo("Radius value");
  await type("1/2");
  assert.deepEqual([await reader.value(card, "Radius"), await reader.control(card, "Radius value").inputValue()], ["0.50", "0.50"]);
  await type("99");
  await card.getByRole("alert").waitFor({ state: "attached" });

  await card.getByRole("slider", { name: "Point p" }).press("Enter");
  await reader.settle();
  assert.equal(await focused(), "p x");
  await type("2");
  assert.match(await reader.value(card, "Point p"), /^\(2\.00, /);
  await tabTo("Show a solution");

  // A screen reader clicks with no pointer, and sets a value with no focus.
  await reader.control(card, "Reset").dispatchEvent("click");
  await reader.control(card, "Radius value").evaluate((field) => {
    field.value = "1.5";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await card.locator("[aria-label=Radius][aria-valuetext='1.50']").waitFor({ state: "attached" });
  assert.equal(await reader.value(card, "Point p"), start);
});

test("Enlarge fills the window, and Escape comes back to the button", async (t) => {
  const reader = await open(t, "euler.html#step");
  const card = await reader.card("step");
  await reader.control(card, "Enlarge").press("Enter");
  await reader.find(reader.stage, /^Stage \d of/);
  const stage = await reader.control(reader.stage, /^Stage \d of/).textContent();
  await reader.page.keyboard.press(stage.startsWith("Stage 1") ? "PageDown" : "PageUp");
  await reader.settle();
  const next = await reader.control(reader.stage, /^Stage \d of/).textContent();
  assert.notEqual(next, stage);
  await reader.page.keyboard.press("Escape");
  await reader.stage.waitFor({ state: "hidden" });
  await reader.find(card, next);
  assert.equal(await reader.page.evaluate(() => document.activeElement.textContent), "Enlarge");
});
