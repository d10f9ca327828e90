// A season's site as a member of the club uses it.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { SCREENS, close, fixturePath, folder, sternhalma, withDevice } from "./harness.js";

/** @import { DeviceOptions, Reader } from "./harness.js" */

after(close);

const LEAGUE = [fixturePath("league.mbox"), "--title", "Winter league"];

/** @param {string[]} args @param {DeviceOptions & { hash?: string }} options @param {(reader: Reader) => Promise<unknown>} use */
function withSite(args, { hash = "", ...options }, use) {
  sternhalma(["publish", ...args, "--out-dir", "site"]);
  return withDevice(pathToFileURL(join(folder, "site/index.html")).href + hash, options, use);
}

/** A file in which each of the players has resigned to each one before them. @param {string[]} names */
function roundRobin(names) {
  const games = names.flatMap((red, at) =>
    names.slice(at + 1).map((green) => `[Red "${red}"]\n[Green "${green}"]\nR: d6-e7 G: resign\n`),
  );
  writeFileSync(join(folder, "all.ccn"), games.join("\n"));
  return ["all.ccn"];
}

/** @param {Reader} reader */
const shownGames = (reader) => reader.page.locator("#games li:visible b").allInnerTexts();

/** @param {Reader} reader */
const fitsScreen = (reader) =>
  reader.page.evaluate(
    (width) => document.documentElement.scrollWidth <= width,
    reader.page.viewportSize()?.width ?? 0,
  );

for (const screen of Object.keys(SCREENS)) {
  test(`from the table to a player's game and back, on the screen ${screen}`, () =>
    withSite(LEAGUE, { screen }, async (reader) => {
      const { page } = reader;
      assert.equal(await reader.text("#standings tbody tr:first-child"), "1 Ana 2 2 0 0 2.0");
      assert.ok(await fitsScreen(reader));
      await reader.photograph(`site-${screen}`, true);

      await reader.press(page.locator("#standings").getByRole("link", { name: "Cy" }));
      await reader.sees("#shown", "3 of 6");
      await reader.assertOnScreen("#player");
      assert.deepEqual(await shownGames(reader), ["Cy v Di", "Bo v Cy", "Ana v Cy"]);

      await reader.press(page.getByRole("link", { name: /^Bo v Cy/ }));
      await reader.sees("#headline", "Green (Cy) to move in round 2");
      await reader.assertOnScreen("#to-index", "#forward");
      assert.equal(await page.locator("#answer, #every-move, .movable").count(), 0);
      await reader.photograph(`site-game-${screen}`);
      await reader.button("Previous turn");
      await reader.sees("#this-turn", "G:");

      await page.goBack();
      await reader.sees("#shown", "3 of 6");
      await page.getByLabel("Of").selectOption("all players");
      assert.equal((await shownGames(reader)).length, 6);

      await reader.press(page.locator("#cross tbody tr:first-child td a").first());
      await reader.sees("h1", "Week 1, table 1: Ana v Bo");
      await reader.press(page.locator("#to-index"));
      await reader.sees("h1", "Winter league");
    }));
}

test("a choice of player is in the address, and an unknown one shows every game", () =>
  withSite(LEAGUE, { hash: "#player=Nobody" }, async (reader) => {
    assert.equal((await shownGames(reader)).length, 6);
    await reader.page.getByLabel("Of").selectOption("Bo");
    await reader.page.reload();
    assert.deepEqual(await shownGames(reader), ["Ana v Bo", "Bo v Cy", "Bo v Di"]);
  }));

test("with no scripts, every game is listed and opens", () =>
  withSite(LEAGUE, { javaScriptEnabled: false }, async (reader) => {
    assert.ok(await reader.page.locator("#player").isHidden());
    assert.equal((await shownGames(reader)).length, 6);
    await reader.press(reader.page.getByRole("link", { name: /^Cy v Di/ }));
    await reader.sees("#headline", "Green (Di) wins");
  }));

test("names stay text, and many long ones fit a small phone", () => {
  const odd = [
    "<img src=x onerror=alert(1)>",
    "A+B & 100% #1",
    "שרה כהן",
    "山田太郎",
    "W".repeat(50),
  ];
  const names = [...odd, ..."Ana Bo Cy Di Eli Fay Gus".split(" ")];
  return withSite(roundRobin(names), { screen: "small", colorScheme: "dark" }, async (reader) => {
    const { page } = reader;
    assert.deepEqual(await page.locator("#standings tbody th").allInnerTexts(), names);
    assert.ok(await fitsScreen(reader));
    for (const name of odd) {
      await reader.press(page.locator("#standings").getByRole("link", { name }));
      await page.waitForFunction((name) => document.querySelector("select")?.value === name, name);
      assert.equal((await shownGames(reader)).length, names.length - 1);
    }
    await page.locator("#cross td").last().scrollIntoViewIfNeeded();
    await reader.assertOnScreen("#cross tbody tr:last-child th");
    await reader.photograph("site-crowded", true);
    await reader.press(page.getByRole("link", { name: /^山田太郎 v WWW/ }));
    await reader.sees("h1", "山田太郎 v WWW");
  });
});
