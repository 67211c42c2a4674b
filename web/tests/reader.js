// Uses the site as a reader does. A card's controls are found through its mirror, and pressed where they are drawn.
import { readFileSync } from "node:fs";

/** @typedef {import("playwright-core").Locator} Locator */
/** @typedef {{x: number, y: number}} Point */

export class Reader {
  /**
   * @param {import("playwright-core").Page} page
   * @param {import("playwright-core").Frame} frame
   */
  constructor(page, frame = page.mainFrame()) {
    this.page = page;
    this.frame = frame;
  }

  get stage() {
    return this.frame.locator(".stage");
  }

  /** Waits for the program. */
  async ready() {
    await this.frame.waitForSelector("html.ready", { state: "attached" });
  }

  /** Waits for the page to stop changing. One with a figure that is playing never does, so this gives up after 30 frames. */
  async settle() {
    await this.frame.evaluate(async () => {
      for (let still = 0, left = 30, last; still < 4 && left-- > 0; await new Promise(requestAnimationFrame)) {
        const now = scrollY + [...document.querySelectorAll(".easel + .mirror")].map((it) => it.innerHTML + it.clientHeight).join();
        [still, last] = [now === last && !document.querySelector(".easel + [aria-busy]") ? still + 1 : 0, now];
      }
    });
  }

  /**
   * Scrolls to a figure, and waits for it to be live.
   * @param {string} [name] With none, it is the first.
   * @returns {Promise<Locator>}
   */
  card(name) {
    return this.live(this.frame.locator(name ? `figure[data-name="${name}"]` : "figure").first());
  }

  /**
   * @param {Locator} card
   * @returns {Promise<Locator>} The same.
   */
  async live(card) {
    await card.evaluate((it) => it.scrollIntoView());
    await card.and(this.frame.locator(".painted:has(.easel + .mirror):not(:has(.frozen))")).waitFor();
    await this.settle();
    await card.getByText(/^Working out/).waitFor({ state: "detached" });
    return card;
  }

  /**
   * @param {Locator} within
   * @param {string | RegExp} name
   * @returns {Locator}
   */
  control(within, name) {
    const byText = within.locator(".mirror").getByText(name, { exact: true });
    return within.locator(".mirror").getByLabel(name, { exact: true }).or(byText).last();
  }

  /**
   * @param {Locator} within
   * @param {string | RegExp} name
   * @returns {Promise<Point>} Its middle, once it has been scrolled onto the screen.
   */
  async find(within, name) {
    const control = this.control(within, name);
    await control.waitFor({ state: "attached" });
    await this.settle();
    await control.evaluate((it) => it.scrollIntoView({ block: "nearest" }));
    const { x, y, width, height } = await control.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /**
   * @param {Locator} within
   * @param {string | RegExp} name
   */
  async click(within, name) {
    const { x, y } = await this.find(within, name);
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /**
   * @param {Locator} card
   * @param {string} name That of a slider or a point.
   * @returns {Promise<string>}
   */
  value(card, name) {
    return card.getByRole("slider", { name, exact: true }).first().getAttribute("aria-valuetext");
  }

  /**
   * @param {Point} from
   * @param {number} dx
   * @param {number} dy
   */
  async drag({ x, y }, dx, dy) {
    const { mouse } = this.page;
    await mouse.move(x, y);
    for (const step of [() => mouse.down(), () => mouse.move(x + dx, y + dy, { steps: 2 }), () => mouse.up()]) {
      await step();
      await this.settle();
    }
  }

  /**
   * @param {"touchStart" | "touchMove" | "touchEnd"} type
   * @param {(Point & {id?: number})[]} touchPoints
   */
  async touch(type, touchPoints) {
    this.session ??= await this.page.context().newCDPSession(this.page);
    await this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /**
   * @param {Point} from
   * @param {number} dx
   * @param {number} dy
   */
  async swipe({ x, y }, dx, dy) {
    await this.touch("touchStart", [{ x, y }]);
    for (const share of [0.3, 0.5, 0.7, 1]) {
      await this.settle();
      await this.touch("touchMove", [{ x: x + share * dx, y: y + share * dy }]);
    }
    await this.settle();
    await this.touch("touchEnd", []);
    await this.settle();
  }

  /**
   * @param {Locator} card
   * @param {string} button
   * @returns {Promise<string>} What it put on the clipboard.
   */
  async copy(card, button = "Copy link") {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    if ((await this.control(card, button).count()) === 0) await this.click(card, "More");
    await this.click(card, button);
    await this.control(card, "Copied").waitFor({ state: "attached" });
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /**
   * @param {() => Promise<unknown>} cause
   * @returns {Promise<{name: string, bytes: Buffer}>}
   */
  async download(cause) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), cause()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /**
   * @param {Locator} card
   * @param {string[]} choices What to press in the dialog first.
   * @returns {Promise<{name: string, bytes: Buffer}>}
   */
  async export(card, choices = []) {
    await this.click(card, "Export…");
    for (const choice of choices) await this.click(this.stage, choice);
    const file = await this.download(() => this.click(this.stage, "Download"));
    await this.find(this.stage, /^Downloaded /);
    await this.click(this.stage, "Close");
    await this.stage.waitFor({ state: "hidden" });
    return file;
  }

  /**
   * @param {string} name
   * @param {string | Buffer} bytes
   */
  async drop(name, bytes) {
    await this.frame.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [name, [...Buffer.from(bytes)]]);
    await this.settle();
  }
}
