// The app as its players use it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  APP,
  Reader,
  SCREENS,
  close,
  fixture,
  fixturePath,
  folder,
  pieces,
  sternhalma,
  withDevice,
} from "./harness.js";

const built = readFileSync(new URL(APP));
const server = createServer((_, response) =>
  response.setHeader("Content-Type", "text/html").end(built),
);
await new Promise((ready) => server.listen(0, "127.0.0.1", () => ready(null)));
const HOSTED = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
after(() => (server.close(), close()));

const ID = '[GameId "a"]\n';
const NAMES = '[Red "Ana"]\n[Green "Bo"]\n';

/** @param {string} input */
const linkTo = (input, base = APP) =>
  sternhalma(["publish", "--link", base], { input, status: null }).trim();

/**
 * @param {Reader} reader @param {string} mode
 * @param {Record<string, string>} choices By the names of their fields.
 */
async function startGame(reader, mode, choices = {}) {
  await reader.button("Start a game");
  await reader.page.getByRole("radio", { name: mode }).check();
  for (const [name, value] of Object.entries(choices)) {
    const field = reader.page.locator(`[name="${name}"]`);
    await (name.startsWith("name-") ? field.fill(value) : field.selectOption(value));
  }
  await reader.button("Start");
  await reader.sees("#answer-title", /./);
}

/** @param {Reader} reader */
async function copiedLink(reader) {
  await reader.button("Copy link");
  await reader.sees("#copy-link", "Copied");
  return reader.clipboard();
}

/** @param {Reader} reader @param {string} text */
async function check(reader, text) {
  await reader.button("Check a game");
  await reader.page.locator("#pasted").fill(text);
  await reader.button("Check");
}

/** @param {Reader} reader @param {string} button */
async function downloaded(reader, button) {
  const [download] = await Promise.all([
    reader.page.waitForEvent("download"),
    reader.button(button),
  ]);
  return readFileSync(await download.path(), "utf8");
}

test("the app takes at most a megabyte gzipped", () => assert.ok(gzipSync(built).length <= 1e6));

test("two phones play by link", () =>
  withDevice(HOSTED, { screen: "phone" }, async (ana) => {
    await startGame(ana, "By link", { "name-R": "Ana", "name-G": "Bo", preset: "ruling-b" });
    await ana.holes("d6", "e7");
    await ana.sees("#answer-title", "Send the link to Green (Bo)");
    assert.deepEqual(await ana.names(".movable"), []);
    const first = await copiedLink(ana);
    await withDevice(first, { screen: "phone", colorScheme: "dark" }, async (bo) => {
      await bo.sees("#answer-title", "Your move, Green (Bo)");
      assert.deepEqual(await bo.names(".ringed"), ["d6", "e7"]);
      await bo.photograph("app-link-opened");
      await bo.holes("n12", "m11");
      await ana.page.goto(await copiedLink(bo));
    });
    await ana.sees("#answer-title", "Your move, Red (Ana)");
    await ana.page.goto(first);
    await ana.sees("#notices", "That link is old: it has 1 turn, and the game now has 2 turns.");
    await ana.photograph("app-old-link");
    assert.equal(await ana.text("#this-turn"), "1. G: n12-m11");
    await ana.page.goto(HOSTED);
    await ana.sees("#games", /Ana v Bo.*Red \(Ana\) to move in round 2.*Your move/);
    assert.equal(await ana.page.locator("#games li").count(), 1);
  }));

test("a terminal plays a phone", async () => {
  sternhalma(["new", "mixed.ccn", "--name", "Ana", "--name", "Bo"]);
  /** @param {string[]} move */
  const send = (...move) =>
    sternhalma(["move", "mixed.ccn", ...move, "--link", APP])
      .trim()
      .split("\n")
      .pop() ?? "";
  await withDevice(send("d6-e7", "--if", "n12-m11 c7-e9"), { screen: "phone" }, async (bo) => {
    await bo.sees("#answer-title", "Your move, Green");
    await bo.holes("n12", "m11");
    await bo.sees("#prompt", "2. R: c7-e9 was prepared");
    await bo.holes("n10", "m9");
    await bo.sees("#answer-title", "Send the link");
    sternhalma(["move", "mixed.ccn", "--from", await copiedLink(bo)]);
    await bo.page.goto(send("d5-e5", "--comment", "your go"));
    await bo.sees("#this-turn", "3. R: d5-e5");
    assert.equal(await bo.text("#remarks"), "your go");
    assert.equal(await bo.text("#notices"), "");
  });
});

test("a link that alters a turn, or moves for its reader, shows both versions and changes nothing", () =>
  withDevice(linkTo(`${NAMES}d6-e7`), { screen: "small" }, async (bo) => {
    await bo.sees("#answer-title", "Your move");
    await bo.page.goto(linkTo(`${NAMES}d6-e7 n10-m9 c7-e9`));
    await bo.sees("#conflict", "adds a turn for Green (Bo), whose move was left to you");
    await bo.button("Keep my version");
    await bo.sees("#answer-title", "Your move");
    await bo.holes("n12", "m11");
    await bo.sees("#answer-title", "Send the link");
    await bo.page.goto(linkTo(`${NAMES}d6-e7 n12-m12 c7-e9`));
    await bo.sees("#conflict", "alters a turn of round 1");
    await bo.photograph("app-conflict");
    assert.equal(await bo.text("#known-version"), "1. G: n12-m11");
    assert.equal(await bo.text("#linked-version"), "1. G: n12-m12 2. R: c7-e9");
    await bo.page.reload();
    await bo.button("Keep my version");
    await bo.sees("#this-turn", "1. G: n12-m11");
    await bo.page.goto(linkTo(`${NAMES}d6-e7 n12-m11 c7-e9 n10-m9 d5-e5`));
    await bo.sees("#conflict", "adds a turn for Green (Bo)");
    await bo.button("Accept the link's");
    await bo.sees("#this-turn", "3. R: d5-e5");
  }));

test("a pasted link is compared too, and again when its warning is gone back to", () =>
  withDevice(linkTo(`${ID}${NAMES}d6-e7`), {}, async (bo) => {
    await bo.sees("#answer-title", "Your move");
    await bo.button("Back");
    await check(bo, `Ana v Bo ${linkTo(`${ID}${NAMES}d5-e5`)} your go`);
    await bo.sees("#conflict", "alters a turn");
    await bo.page.goto(linkTo(`${ID}${NAMES}d6-e7`));
    await bo.press(bo.page.getByText("Every move"));
    await bo.press(bo.page.getByRole("link", { name: "1. G: resign" }));
    await bo.button("Resign");
    await bo.sees("#answer-title", "Game over: send the link");
    await bo.page.goBack();
    await bo.sees("#known-version", "1. G: resign");
  }));

test("a chain of captures is played when it ends, or when its player says so", () => {
  const record = '[Rules "capture"]\n[Seats "R G"]\n[Position "X: i7 i8 j10 e5 e6 m5 m6"]\n';
  return withDevice(linkTo(record), { reducedMotion: "no-preference" }, async (reader) => {
    await reader.sees("#answer-title", "Your move");
    await reader.holes("i7", "i9", "k11");
    await reader.sees("#this-turn", "1. R: i7-i9-k11");
    await reader.button("Undo");
    await reader.sees("#this-turn", "The start");
    await reader.holes("i7", "i9");
    await reader.button("Play");
    await reader.sees("#this-turn", /1\. R: i7-i9$/);
  });
});

test("a link is shared where the browser can", () => {
  const prepare = () =>
    (navigator.share = async (shared) => void (window.name = shared?.url ?? ""));
  return withDevice(HOSTED, { screen: "small", prepare }, async (reader) => {
    await startGame(reader, "By link");
    await reader.holes("d6", "e7");
    await reader.button("Share link");
    await reader.assertOnScreen("#share", "#copy-link", "#undo");
    assert.equal(await reader.page.evaluate(() => window.name), await copiedLink(reader));
  });
});

test("a cut, damaged or illegal link says what is wrong", () =>
  withDevice(APP, {}, async (reader) => {
    const link = linkTo(fixture("ladder.ccn"));
    const faults = [
      [link.slice(0, -30), "#notices", "cut short: it lacks 30 characters"],
      [`${link.slice(0, -30)}000000${link.slice(-24)}`, "#notices", "damaged"],
      [`${APP}#cc`, "#notices", "holds no game"],
      [linkTo("d6-e7 n12-l10"), "#reports", "cannot hop from n12 to l10"],
    ];
    for (const [address, where, words] of faults) {
      await reader.page.goto(address);
      await reader.sees(where, words);
    }
    await reader.button("Back");
    await reader.sees("#no-games", "None yet");
  }));

const STORAGE_FAULTS = {
  "storage is full": () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  "forbids storage": () => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  },
};

for (const [words, prepare] of Object.entries(STORAGE_FAULTS)) {
  test(`a browser that says "${words}" still plays, and a reload loses nothing`, () =>
    withDevice(APP, { prepare }, async (reader) => {
      await startGame(reader, "On one device");
      await reader.sees("#notices", words);
      await reader.holes("d6", "e7");
      await reader.sees("#answer-title", "Green");
      await reader.page.reload();
      await reader.sees("#this-turn", "1. R: d6-e7");
    }));
}

test("a stored game opens in a later release, and a damaged one is reported", () => {
  const prepare = () => {
    if (location.protocol === "about:") return;
    const game = { id: "a", record: "1. R: d6-e7\n", byLink: true, own: "R", changed: 1 };
    localStorage.setItem("sternhalma/game/a", JSON.stringify(game));
    localStorage.setItem("sternhalma/game/b", "{");
  };
  return withDevice(APP, { prepare }, async (reader) => {
    await reader.sees("#notices", "A stored game is damaged");
    await reader.press(reader.page.locator("#games .open"));
    await reader.sees("#answer-title", "Send the link to Green");
  });
});

test("two tabs keep to one game", () =>
  withDevice(HOSTED, {}, async (first) => {
    await startGame(first, "On one device");
    const second = new Reader(await first.page.context().newPage(), false);
    await second.page.goto(first.page.url());
    await second.sees("#answer-title", "Your move, Red");
    await second.holes("d6", "e7");
    await first.sees("#this-turn", "1. R: d6-e7");
  }));

test("the computer answers, hints, takes back and goes on after a reload", () =>
  withDevice(APP, { screen: "phone" }, async (reader) => {
    await startGame(reader, "Against the computer", { level: "5" });
    await reader.button("Hint");
    await reader.sees("#prompt", /^Hint: \w+-\w+/);
    await reader.photograph("app-hint");
    await reader.holes("d6", "e7");
    await reader.sees("#answer-title", "Green (Computer) is thinking");
    await reader.page.reload();
    await reader.sees("#this-turn", /^1\. G: /);
    await reader.button("Undo");
    await reader.sees("#this-turn", "The start");
    await reader.page.getByLabel("The computer's level").selectOption("1");
    await reader.sees("#about", '[ComputerLevel "1"]');
  }));

test("a game is played by keyboard alone", () =>
  withDevice(APP, {}, async (reader) => {
    await reader.sees("#no-games", "None yet");
    await reader.keys("Tab", "Enter");
    await reader.sees("#sentences", "Race");
    await reader.keys("Tab", "ArrowDown", "ArrowDown", "Tab", "Tab", "A", "Enter");
    await reader.sees("#answer-title", "Your move, Red (A)");
    await reader.keys("Tab", "Enter", "Enter");
    await reader.sees("#answer-title", "Your move, Green");
    await reader.keys("Enter", "Enter");
    await reader.sees("#headline", "round 2");
  }));

test("every preset and table starts, or says why not", () =>
  withDevice(APP, {}, async (reader) => {
    /** @type {Record<string, string>[]} */
    const games = [
      { preset: "capture", table: "3" },
      { preset: "chaos" },
      { preset: "diamond", table: "3" },
    ];
    games.push({ table: "5" }, { table: "6 teams" }, { table: "2 3", preset: "fast" });
    for (const choices of games) {
      await startGame(reader, "On one device", choices);
      const record = await downloaded(reader, "Save as notation");
      writeFileSync(join(folder, "game.ccn"), record);
      assert.deepEqual(await reader.names(".piece"), pieces());
      assert.equal(
        await reader.page.locator("#players li").count(),
        parseInt(choices.table ?? "2"),
      );
      await reader.button("Back");
    }
    await reader.button("Start a game");
    await reader.page.locator('[name="table"]').selectOption("6");
    await reader.page.locator('[name="preset"]').selectOption("fifteen");
    await reader.sees("#refusal", /camps|overlap|share/);
    await reader.page.locator('[name="table"]').selectOption("2");
    await reader.press(reader.page.getByText("Change a ruling"));
    await reader.page.getByLabel("When a player may pass").selectOption("free");
    await reader.page.reload();
    await reader.sees("#sentences", "Passing your turn is always allowed.");
    await reader.button("Start");
    await reader.button("Pass");
    await reader.button("Play");
    await reader.sees("#about", '[Rules "fifteen passing=free"]');
  }));

test("a pasted game shows each error at its place, and what other rules would say", () =>
  withDevice(APP, {}, async (reader) => {
    const input = "1. R: d6-e7 G: n12-m11\n2. R: c5-g9";
    await check(reader, input);
    await reader.sees("#verdict-title", "Invalid after 2 legal turns");
    assert.equal(await reader.text("#reports mark"), "c5-g9");
    assert.match(await reader.text("#reports"), /Line 2, column 7.*legal with hop=long/);
    await reader.press(reader.page.getByText("Try other rules").first());
    await reader.sees("#diff", "valid with `hop=long`");
    await reader.page.getByLabel("Add a preset or a ruling").selectOption("fast");
    await reader.sees("#diff", "The outcomes differ");
    await reader.page.reload();
    await reader.sees("#diff", "The outcomes differ");
    await reader.photograph("app-diff");
    assert.equal(
      await downloaded(reader, "Save as YAML"),
      sternhalma(["convert", "--to", "yaml"], { input }),
    );
    await reader.button("Show the game under these rules");
    await reader.sees("#verdict-title", "Valid, 3 turns");
  }));

test("a mailbox gives a choice of games, and a dropped file is read", () =>
  withDevice(APP, { screen: "phone" }, async (reader) => {
    await reader.button("Check a game");
    await reader.page.locator("#files").setInputFiles(fixturePath("league.mbox"));
    const verdicts = sternhalma(["check", "--format", "json", fixturePath("league.mbox")], {
      status: null,
    });
    const games = verdicts
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    await reader.sees("#game-count", `${games.length} games`);
    await reader.page.locator("#game-list").selectOption("1");
    await reader.sees("#summary", games[1].subject);
    await reader.photograph("app-mailbox", true);
    const dataTransfer = await reader.page.evaluateHandle(() => {
      const dropped = new DataTransfer();
      dropped.items.add(new File(["%PDF-1.7"], "game.pdf"));
      return dropped;
    });
    await reader.page.dispatchEvent("body", "drop", { dataTransfer });
    await reader.sees("#reports", "it is a PDF file");
    await reader.photograph("app-unreadable");
  }));

test("moves are tried from any position, and the game is untouched", () =>
  withDevice(linkTo(fixture("ladder.ccn")), { screen: "phone" }, async (reader) => {
    await reader.sees("#notices", "new to this browser");
    await reader.assertOnScreen("#board");
    await reader.button("Dismiss");
    await reader.button("Previous turn");
    await reader.button("Try moves from here");
    await reader.sees("#answer-title", "Trying moves: Green");
    await reader.holes("o13", "m13");
    await reader.sees("#this-turn", "3. G: o13-m13");
    await reader.photograph("app-trial");
    await reader.page.reload();
    await reader.button("Back to the game");
    await reader.button("Go to the last position");
    assert.equal(await reader.text("#this-turn"), "3. G: n10-m9");
  }));

test("a finished game has a review", () =>
  withDevice(linkTo(fixture("games/fast.ccn")), { screen: "phone" }, async (reader) => {
    await reader.sees("#answer-title", "The game is over");
    await reader.photograph("app-over");
    await reader.press(reader.page.locator("#review-result"));
    await reader.sees("#losses", "better was");
    await reader.photograph("app-review", true);
  }));

test("names and comments stay text on every screen", () => {
  const words = "<img src=x onerror=alert(1)></script><i>x</i>&amp;";
  const record = `[Red "${words}"]\n[Event "${words}"]\nR: d6-e7 {${words}}`;
  return withDevice(linkTo(record), {}, async (reader) => {
    const hasNoMarkup = async () => assert.equal(await reader.page.locator("img, i").count(), 0);
    await reader.sees("#remarks", words);
    await hasNoMarkup();
    await reader.page.goto(linkTo(`[Green "${words}"]\n[Event "${words}"]\nR: d6-e7`));
    await reader.sees("#answer-title", "<img");
    await reader.button("Back");
    await reader.sees("#games", "<img");
    await hasNoMarkup();
    await check(reader, `${record} G: n12-l10 {${words}}\n\n${record}`);
    await reader.sees("#reports", "<img");
    await hasNoMarkup();
  });
});

for (const [index, screen] of Object.keys(SCREENS).entries()) {
  test(`${screen}: each screen fits`, () =>
    withDevice(APP, { screen, colorScheme: index % 2 ? "light" : "dark" }, async (reader) => {
      await reader.button("Start a game");
      await reader.sees("#sentences", "Race");
      await reader.photograph(`${screen}-app-new`, true);
      await reader.assertOnScreen(".submit button");
      await reader.button("Back");
      await startGame(reader, "By link", {
        "name-R": "Maximiliana Featherstonehaugh",
        "name-G": "Bo",
      });
      await reader.holes("d6");
      await reader.photograph(`${screen}-app-move`);
      await reader.assertOnScreen("#board", "#what", "#prompt", "#take-back");
      await reader.holes("e7");
      await reader.sees("#answer-title", "Send the link");
      await reader.photograph(`${screen}-app-send`);
      await reader.photograph(`${screen}-app-whole`, true);
      await reader.assertOnScreen("#board", "#copy-link", "#undo");
      await reader.button("Back");
      await reader.sees("#games", "Bo");
      await reader.photograph(`${screen}-app-home`);
      await check(reader, "1. R: d6-e7 G: n12-m11\n2. R: c5-g9");
      await reader.sees("#verdict-title", "Invalid");
      await reader.photograph(`${screen}-app-check`, true);
      await reader.assertOnScreen("#what");
    }));
}
