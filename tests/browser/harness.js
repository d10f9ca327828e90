// Runs the binary in a scratch folder, and opens what it writes in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const SCREENS = {
  phone: {
    viewport: { width: 390, height: 780 },
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 2,
  },
  desktop: { viewport: { width: 1200, height: 800 } },
};

const folder = mkdtempSync(join(tmpdir(), "sternhalma-"));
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

export function sternhalma(args, { input, status = 0 } = {}) {
  const run = spawnSync(process.env.STERNHALMA, args, { cwd: folder, input, encoding: "utf8" });
  assert.equal(run.status, status, `${args.join(" ")}: ${run.stderr}`);
  return run.stdout;
}

// A fixture, or its first turns. Each of its turns stands on a line of its own.
export function fixture(name, turns) {
  const text = readFileSync(new URL(`../../fixtures/${name}`, import.meta.url), "utf8");
  if (turns === undefined) return text;
  const lines = text.split("\n").filter((line) => line && !/^\[(Result|Termination) /.test(line));
  return lines.filter((line) => line.startsWith("[") || turns-- > 0).join("\n") + "\n";
}

// Publishes a record as game.ccn and hands its page to `use`. The page must stay quiet and offline.
export async function withPage(
  record,
  { screen = "desktop", hash = "", args = [], status, ...options },
  use,
) {
  writeFileSync(join(folder, "game.ccn"), record);
  sternhalma(["publish", "game.ccn", "-o", "game.html", ...args], { status });
  const address = pathToFileURL(join(folder, "game.html")).href;
  const context = await browser.newContext({
    reducedMotion: "reduce",
    ...SCREENS[screen],
    ...options,
  });
  const [page, complaints] = [await context.newPage(), []];
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => complaints.push(message.text()));
  page.on(
    "request",
    (request) => request.url().startsWith(address) || complaints.push(request.url()),
  );
  try {
    await page.goto(address + hash);
    await use(new Reader(page, screen === "phone"));
  } finally {
    await context.close();
    assert.deepEqual(complaints, []);
  }
}

// What a person does with the page, and what they see.
class Reader {
  constructor(page, hasTouch) {
    Object.assign(this, { page, hasTouch });
  }

  press(locator) {
    return this.hasTouch ? locator.tap() : locator.click();
  }

  button(name) {
    return this.press(this.page.getByRole("button", { name, exact: true }));
  }

  // Holes are found by where they are drawn, as a finger finds them.
  async holes(...names) {
    for (const name of names) {
      const label = this.page.locator(".name", { hasText: new RegExp(`^${name}$`) });
      const body = this.page.locator(".hole:not(#mover)", { has: label }).locator(".body");
      await body.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await body.boundingBox();
      const centre = [x + width / 2, y + height / 2];
      await (this.hasTouch
        ? this.page.touchscreen.tap(...centre)
        : this.page.mouse.click(...centre));
    }
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  names(selector) {
    return this.page.locator(`#board ${selector}:not(#mover) .name`).allTextContents();
  }

  reply() {
    return this.page.getByLabel("Your turn as text").inputValue();
  }

  async photograph(name) {
    if (!process.env.SCREENSHOTS) return;
    mkdirSync(process.env.SCREENSHOTS, { recursive: true });
    await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
