// Runs the binary in a scratch folder, and opens what it writes, and the app, in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

/** @param {number} width @param {number} height */
const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
});

/** A phone's height is what its browser leaves for the page. @type {Record<string, BrowserContextOptions>} */
export const SCREENS = {
  small: phone(320, 520),
  phone: phone(390, 664),
  landscape: phone(844, 340),
  desktop: { viewport: { width: 1280, height: 800 } },
};

export const folder = mkdtempSync(join(tmpdir(), "sternhalma-"));
export const APP = pathToFileURL(process.env.APP ?? "").href;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Chromium will not start as root with its sandbox on.
  chromiumSandbox: process.getuid?.() !== 0,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});

export async function close() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/** @param {string[]} args @param {{ input?: string, status?: number | null }} options A null status may be any. */
export function sternhalma(args, { input, status = 0 } = {}) {
  const binary = process.env.STERNHALMA ?? "";
  const run = spawnSync(binary, args, { cwd: folder, input, encoding: "utf8" });
  if (status !== null) assert.equal(run.status, status, `${args.join(" ")}: ${run.stderr}`);
  return run.stdout;
}

/** @param {string} name */
export const fixturePath = (name) =>
  fileURLToPath(new URL(`../../fixtures/${name}`, import.meta.url));

/** A fixture, or its first turns. Each of its turns stands on a line of its own. @param {string} name */
export function fixture(name, turns = Infinity) {
  const text = readFileSync(fixturePath(name), "utf8");
  if (turns === Infinity) return text;
  const lines = text.split("\n").filter((line) => line && !/^\[(Result|Termination) /.test(line));
  return lines.filter((line) => line.startsWith("[") || turns-- > 0).join("\n") + "\n";
}

/** Where the binary says that the pieces of game.ccn stand. @param {string[]} moment */
export function pieces(...moment) {
  const svg = sternhalma(["show", "game.ccn", "--format", "svg", ...moment]);
  const marbles = svg.split("\n").filter((line) => line.includes('r="22"'));
  return marbles.map((line) => line.match(/>(\w+)<\/text>$/)?.[1]);
}

/** @typedef {Omit<BrowserContextOptions, "screen"> & { screen?: string, prepare?: () => void }} DeviceOptions `prepare` runs before each page's scripts. */

/**
 * Hands `use` a browser of its own that shows `address`. It must stay quiet, and ask for no other address
 * than those of the same folder `site`.
 * @param {string} address @param {DeviceOptions} options @param {(reader: Reader) => Promise<unknown>} use
 */
export async function withDevice(address, { screen = "desktop", prepare, ...options }, use) {
  const context = await browser.newContext({
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    ...SCREENS[screen],
    ...options,
  });
  context.setDefaultTimeout(20_000);
  if (prepare) await context.addInitScript(prepare);
  /** @type {unknown[]} */
  const complaints = [];
  const base = address.split("#")[0].replace(/(?<=\/site\/).*/, "");
  context.on("weberror", (error) => complaints.push(error.error().stack));
  context.on("console", (message) => complaints.push(message.text()));
  context.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(base) && !url.startsWith("blob:")) complaints.push(url);
  });
  try {
    const page = await context.newPage();
    await page.goto(address);
    await use(new Reader(page, Boolean(SCREENS[screen].hasTouch)));
  } finally {
    await context.close();
    assert.deepEqual(complaints, []);
  }
}

/**
 * Publishes a record as game.ccn, and hands its page to `use`.
 * @param {string} record
 * @param {DeviceOptions & { hash?: string, args?: string[], status?: number }} options
 * @param {(reader: Reader) => Promise<unknown>} use
 */
export function withPage(record, { hash = "", args = [], status, ...options }, use) {
  writeFileSync(join(folder, "game.ccn"), record);
  sternhalma(["publish", "game.ccn", "-o", "game.html", ...args], { status });
  return withDevice(pathToFileURL(join(folder, "game.html")).href + hash, options, use);
}

// What a person does with the page, and what they see.
export class Reader {
  /** @param {Page} page @param {boolean} hasTouch */
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
  }

  /** @param {Locator} locator */
  press(locator) {
    return this.hasTouch ? locator.tap() : locator.click();
  }

  /** @param {string} name */
  button(name) {
    return this.press(this.page.getByRole("button", { name, exact: true }));
  }

  /** The middle of an element. @param {Locator} locator */
  async centre(locator) {
    await locator.scrollIntoViewIfNeeded();
    const { x, y, width, height } = (await locator.boundingBox()) ?? assert.fail("it is hidden");
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** @param {{ x: number, y: number }} point */
  pressAt({ x, y }) {
    return this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
  }

  /** Holes are found by where they are drawn, as a finger finds them. @param {string[]} names */
  async holes(...names) {
    for (const name of names) {
      const label = this.page.locator(".name", { hasText: new RegExp(`^${name}$`) });
      const body = this.page.locator(".hole:not(#mover)", { has: label }).locator(".body");
      await this.pressAt(await this.centre(body));
    }
  }

  /** @param {string[]} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** With each run of white space as one space. @param {string} selector */
  async text(selector) {
    return (await this.page.locator(selector).innerText()).replace(/\s+/g, " ");
  }

  /** Waits until an element shows these words. @param {string} selector @param {string | RegExp} hasText */
  sees(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  /** Fails unless each element is whole on the screen, with nothing over it or cut from it. @param {string[]} selectors */
  async assertOnScreen(...selectors) {
    for (const selector of selectors) {
      const isShown = await this.page.locator(selector).evaluate((one) => {
        const { left, top, right, bottom } = one.getBoundingClientRect();
        const corners = [
          [left + 4, top + 4],
          [right - 4, bottom - 4],
        ];
        const isTopmost = corners.every(([x, y]) => one.contains(document.elementFromPoint(x, y)));
        const isWhole =
          one.scrollWidth <= one.clientWidth + 1 && one.scrollHeight <= one.clientHeight + 1;
        return isTopmost && isWhole && document.documentElement.scrollWidth <= innerWidth;
      });
      assert.ok(isShown, selector);
    }
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** @param {string} selector */
  names(selector) {
    return this.page.locator(`#board ${selector}:not(#mover) .name`).allTextContents();
  }

  reply() {
    return this.page.getByLabel("Your turn as text").inputValue();
  }

  /** @param {string} name */
  async photograph(name, fullPage = false) {
    if (!process.env.SCREENSHOTS) return;
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage });
  }
}
