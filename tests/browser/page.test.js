// The page as its reader uses it, at the sizes of a phone and a desktop.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { SCREENS, close, fixture, pieces, sternhalma, withPage } from "./harness.js";

after(close);

const ANNOTATED = `[Event "Winter ladder"]
[Red "Ana"]
[Green "Bo"]
[Rules "ruling-b"]

1. R: d6-e7 G: n12-m11
2. R: b6-d6-f8? {too soon} (2. R: c7-e9 {calmer} G: n10-m9 (2. G: n13-m13))
   G: p12-n12-l10!
3. R: c7-e9
(if 3. G: n10-m9 4. R: d5-e5)
`;

const TABLES = {
  two: ANNOTATED,
  six: fixture("games/six-in-teams.ccn", 45),
  sets: fixture("games/two-sets-each.ccn", 30),
  diamond: fixture("games/diamond.ccn", 20),
  capture: fixture("games/capture.ccn", 9),
  "long-capture": '[Rules "capture fast unused-points=through"]\nR: g9-i9\n',
};

/** Feeds a reply to the record of the open page, and gives the record's last line. @param {string} reply */
function accepted(reply) {
  sternhalma(["move", "game.ccn", "--from", "-"], { input: reply });
  return sternhalma(["show", "game.ccn"]).match(/after \{(.*)\}/)?.[1];
}

/** @param {import("./harness.js").Reader} reader @param {string} name */
async function href(reader, name) {
  return (await reader.page.getByRole("link", { name }).getAttribute("href")) ?? "";
}

const SWAPS = `[Rules "ruling-b"]
[Position "R: o12 l13 m10 l9 e1 e2 e3 e4 f2 f3; G: o13 n13 n12 e10 e11 e12 e13 f11 f12 f13"]
`;

for (const screen of ["phone", "desktop"]) {
  test(`${screen}: buttons and taps step through a game`, () =>
    withPage(ANNOTATED, { screen }, async (reader) => {
      assert.equal(await reader.text("#this-turn"), "3. R: c7-e9");
      await reader.button("Start");
      assert.deepEqual(await reader.names(".piece"), pieces("--turn", "0"));
      for (let turn = 0; turn < 3; turn++) await reader.button("Next turn");
      assert.deepEqual(await reader.names(".piece"), pieces("--turn", "3"));
      assert.equal(await reader.text("#remarks"), "too soon");
      await reader.button("Previous turn");
      assert.equal(await reader.text("#headline"), "Red (Ana) to move in round 2");
      await reader.press(reader.page.getByRole("link", { name: "G: p12-n12-l10!" }));
      assert.deepEqual(await reader.names(".ringed"), ["l10", "n12", "p12"]);
      assert.match(reader.page.url(), /#2G$/);
    }));

  test(`${screen}: a side line is entered and left`, () =>
    withPage(ANNOTATED, { screen, hash: "#2R" }, async (reader) => {
      await reader.button("Or 2. R: c7-e9");
      assert.equal(await reader.text("#remarks"), "calmer");
      await reader.button("Next turn");
      assert.deepEqual(await reader.names(".piece"), pieces("--line", "1"));
      await reader.button("Or 2. G: n13-m13");
      assert.deepEqual(await reader.names(".piece"), pieces("--line", "2"));
      await reader.photograph(`${screen}-side-line`);
      await reader.button("Leave the side line");
      await reader.button("Leave the side line");
      assert.equal(await reader.text("#this-turn"), "2. R: b6-d6-f8");
      await reader.button("Go to the last position");
      await reader.button("If 3. G: n10-m9");
      assert.equal(await reader.text("#this-turn"), "3. G: n10-m9 side line 3");
    }));

  test(`${screen}: a move is made by tapping, on a turned board`, () =>
    withPage(ANNOTATED, { screen }, async (reader) => {
      await reader.button("Turn the board");
      await reader.holes("o13");
      const legal = sternhalma(["legal", "game.ccn", "o13"]).match(/\w+$/gm) ?? [];
      assert.deepEqual((await reader.names(".target")).sort(), legal.sort());
      await reader.holes("m13");
      assert.equal(await reader.reply(), "3. G: o13-m13");
      const mail = new URL(await href(reader, "Open as mail"));
      const [subject, body] = ["subject", "body"].map((part) => mail.searchParams.get(part));
      const drawn = await reader.names(".piece");
      assert.equal(
        accepted(`From: Bo <bo@example.org>\nSubject: ${subject}\n\n${body}`),
        "3. G: o13-m13",
      );
      assert.deepEqual(drawn, pieces());
    }));

  for (const [index, [name, record]] of Object.entries(TABLES).entries()) {
    const colorScheme = (index + Number(screen === "phone")) % 2 ? "dark" : "light";
    test(`${screen}: the board offers what the judge allows (${name})`, () =>
      withPage(record, { screen, colorScheme }, async (reader) => {
        const isCapture = name.endsWith("capture");
        const moves = sternhalma(["legal", "game.ccn"])
          .trim()
          .split("\n")
          .map((move) => move.split("-"));
        assert.deepEqual(
          new Set(await reader.names(".movable")),
          new Set(moves.map(([origin]) => origin)),
        );
        await reader.holes(moves[0][0]);
        await reader.photograph(`${screen}-${name}-targets`);
        await reader.holes(...moves[0].slice(-1));
        for (let targets; isCapture && (targets = await reader.names(".target")).length;)
          await reader.holes(targets[0]);
        while (!(await reader.reply())) await reader.button("Take back");
        await reader.photograph(`${screen}-${name}-move`);
        const [reply, drawn] = [await reader.reply(), await reader.names(".piece")];
        assert.equal(accepted(reply), reply);
        assert.deepEqual(drawn, pieces());
        assert.ok(
          await reader.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        );
      }));
  }
}

test("a chain of captures is built hop by hop, and may come back to its start", async () => {
  const record = '[Rules "capture"]\n[Seats "R G"]\n[Position "X: i7 i8 j10 j8 e5 e6"]\n';
  await withPage(record, {}, async (reader) => {
    await reader.holes("i7", "i9");
    assert.equal(await reader.reply(), "1. R: i7-i9");
    await reader.holes("e5", "k11");
    assert.equal(await reader.reply(), "1. R: i7-i9-k11");
    await reader.button("Take back");
    assert.deepEqual(await reader.names(".target"), ["k11"]);
  });
  await withPage(record.replace("j10", "j9"), {}, async (reader) => {
    await reader.holes("i7", "i9", "k9", "i7");
    assert.equal(accepted(await reader.reply()), "1. R: i7-i9-k9-i7");
  });
});

test("where swaps give a target two results, either can be chosen", () => {
  return withPage(SWAPS, {}, async (reader) => {
    await reader.holes("l9", "p13");
    assert.equal(await reader.reply(), "1. R: l9-n11-p13");
    await reader.button("Another route");
    const drawn = await reader.names(".piece");
    assert.equal(accepted(await reader.reply()), "1. R: l9-n11-n13-p13");
    assert.deepEqual(drawn, pieces());
  });
});

test("the keyboard alone steps, enters a line and moves", () =>
  withPage(ANNOTATED, { permissions: ["clipboard-read", "clipboard-write"] }, async (reader) => {
    await reader.keys("Home", "ArrowRight", "ArrowRight", "ArrowRight", "s");
    assert.match(await reader.text("#spoken"), /^2\. R: c7-e9\. Side line 1\. calmer\. Green/);
    await reader.keys("Escape", "ArrowLeft");
    assert.equal(await reader.text("#this-turn"), "1. G: n12-m11");
    await reader.keys("End", "Tab");
    assert.equal(
      await reader.page.locator(":focus").getAttribute("aria-label"),
      "Move the piece at l10",
    );
    await reader.keys("Enter", "Enter");
    assert.equal(await reader.reply(), "3. G: l10-k9");
    await reader.keys("Enter");
    assert.equal(await reader.clipboard(), "3. G: l10-k9");
  }));

test("an address opens at its turn, round or line", async () => {
  const turns = {
    "#1g": "1. G: n12-m11",
    "#2": "2. G: p12-n12-l10",
    "#0": "The start",
    "#line2": "2. G: n13-m13 side line 2",
  };
  for (const [hash, turn] of Object.entries(turns)) {
    await withPage(ANNOTATED, { hash }, async (reader) =>
      assert.equal(await reader.text("#this-turn"), turn),
    );
  }
});

test("a move is animated hop by hop", () =>
  withPage(ANNOTATED, { hash: "#0", reducedMotion: "no-preference" }, async (reader) => {
    await reader.page.clock.install();
    await reader.page.clock.pauseAt(Date.now() + 60_000);
    await reader.keys("ArrowRight", "ArrowRight", "ArrowRight");
    const stages = new Set();
    for (let tick = 0; tick < 20; tick++) {
      stages.add((await reader.names(".ringed")).join(" "));
      await reader.page.clock.runFor(50);
    }
    assert.deepEqual([...stages], ["b6", "b6 d6", "b6 d6 f8"]);
    assert.deepEqual(await reader.names(".piece"), pieces("--turn", "3"));
  }));

test("without scripts it shows the last position, the turns and the moves to mail", () =>
  withPage(ANNOTATED, { screen: "phone", javaScriptEnabled: false }, async (reader) => {
    assert.deepEqual(await reader.names(".piece"), pieces());
    assert.match(await reader.text("#turns"), /b6-d6-f8\?\s+too soon\s+or\s+2\. R: c7-e9/);
    assert.equal(await reader.page.getByRole("button").count(), 0);
    await reader.press(reader.page.getByText("Every move"));
    await reader.photograph("phone-no-script");
    assert.match(await href(reader, "3. G: resign"), /^mailto:.*body=3.%20G%3A%20resign$/);
  }));

test("resigning is chosen from the list", () =>
  withPage(ANNOTATED, {}, async (reader) => {
    await reader.press(reader.page.getByText("Every move"));
    await reader.press(reader.page.getByRole("link", { name: "3. G: resign" }));
    assert.equal(accepted(await reader.reply()), "3. G: resign");
  }));

test("the review's chart is tied to the board", () => {
  const args = ["--review", "--effort", "quick"];
  return withPage(fixture("games/fast.ccn", 56), { args }, async (reader) => {
    const cursor = async () => (await reader.centre(reader.page.locator("#cursor"))).x;
    const [end, figures] = [await cursor(), await reader.text("#to-go")];
    await reader.keys("Home");
    assert.ok((await cursor()) < end - 200);
    assert.notEqual(await reader.text("#to-go"), figures);
    const middle = await reader.centre(reader.page.locator("#chart"));
    await reader.pressAt({ x: middle.x, y: middle.y + 75 });
    assert.deepEqual(await reader.names(".piece"), pieces("--turn", "26"));
    await reader.page.locator("#losses a").first().click();
    await reader.photograph("desktop-review");
    await reader.keys("s");
    assert.match(await reader.text("#remarks"), /^saves /);
  });
});

test("an invalid game shows its error, and takes no answer", () =>
  withPage("1. R: d6-e7 G: n12-l10 2. R: c7-e9\n", { status: 1 }, async (reader) => {
    assert.match(await reader.text("#error"), /cannot hop from n12 to l10/);
    assert.ok((await reader.names(".faulty")).includes("m11"));
    assert.equal(await reader.text("#headline"), "Invalid after 1 legal turn");
    assert.equal(await reader.page.locator("#answer").count(), 0);
    await reader.photograph("desktop-invalid");
  }));

test("names and comments stay text", () => {
  const words = "</script><b>bold</b> &amp; <!-- 'x'";
  return withPage(`[Red "${words}"]\nR: d6-e7 {${words}}\n`, {}, async (reader) => {
    assert.equal(await reader.text("h1"), `${words} v Green`);
    assert.equal(await reader.text("#remarks"), words);
    assert.equal(await reader.page.locator("b").count(), 0);
  });
});

const LONG_NAMES = `[Red "Maximiliana Featherstonehaugh-Cholmondeley"]
[Green "Bartholomew Okonkwo-Abernathy the Third"]
`;

for (const screen of Object.keys(SCREENS)) {
  test(`${screen}: the board, the headline and all that an answer needs are on the first screen`, () =>
    withPage(LONG_NAMES + SWAPS, { screen }, async (reader) => {
      await reader.assertOnScreen("#what", "#prompt");
      await reader.photograph(`${screen}-page`);
      await reader.holes("l9", "p13");
      await reader.button("Another route");
      await reader.photograph(`${screen}-page-answer`);
      await reader.assertOnScreen(
        "#board",
        "#prompt",
        "#reply",
        "#mail",
        "#copy",
        "#take-back",
        "#reroute",
      );
      assert.equal(await reader.page.evaluate(() => scrollY), 0);
    }));
}

test("a long reply is shown whole", () => {
  const record = `[Rules "capture"]\n[Seats "R G"]\n[Position "X: i5 i6 i8 i10 i12 j13 k12 k10 k8 e5 e6"]\n`;
  return withPage(record, { screen: "small" }, async (reader) => {
    await reader.holes("i5", "i7", "i9", "i11", "i13", "k13", "k11", "k9", "k7");
    assert.equal(await reader.reply(), "1. R: i5-i7-i9-i11-i13-k13-k11-k9-k7");
    await reader.assertOnScreen("#reply", "#copy");
  });
});

test("the mail names the players and goes to the address given", () =>
  withPage(ANNOTATED, { args: ["--reply-to", "ana+cc@example.org"] }, async (reader) => {
    await reader.holes("o13", "m13");
    const mail = new URL(await href(reader, "Open as mail"));
    assert.equal(decodeURIComponent(mail.pathname), "ana+cc@example.org");
    assert.equal(mail.searchParams.get("subject"), "Ana v Bo, Winter ladder");
  }));

test("the address names no turn at the last position, and a missing turn is reported", async () => {
  await withPage(ANNOTATED, {}, async (reader) => {
    await reader.button("Previous turn");
    await reader.button("Next turn");
    assert.match(reader.page.url(), /game\.html$/);
  });
  await withPage(ANNOTATED, { hash: "#99R" }, async (reader) => {
    assert.match(await reader.text("#no-such-turn"), /no turn #99R/);
    assert.equal(await reader.text("#this-turn"), "3. R: c7-e9");
  });
});

test("S goes round every line that stands at a turn", () => {
  const lines = "(1. R: d5-e5)\n(if 1. G: n10-m9 2. R: d5-e5)\n(if 1. G: n12-m11 2. R: c7-e9)";
  return withPage(`1. R: d6-e7 ${lines}\n`, {}, async (reader) => {
    for (const line of [1, 2, 3, 1]) {
      await reader.keys("s");
      assert.match(await reader.text("#this-turn"), new RegExp(`side line ${line}`));
    }
  });
});

test("a pass has a button where it is allowed", async () => {
  await withPage('[Rules "passing=free"]\nR: d6-e7\n', {}, async (reader) => {
    await reader.button("Pass");
    assert.equal(accepted(await reader.reply()), "1. G: pass");
  });
  await withPage(ANNOTATED, {}, async (reader) => assert.ok(await reader.page.isHidden("#pass")));
});

test("a tap near a mark of the chart opens its turn, and a scroll keeps a chosen move", () => {
  const options = { screen: "phone", args: ["--review", "--effort", "quick"] };
  return withPage(fixture("games/standard.ccn", 110), options, async (reader) => {
    const { page } = reader;
    const [move] = sternhalma(["legal", "game.ccn"]).split("\n");
    await reader.holes(
      ...move.split("-").filter((_, at, all) => at === 0 || at === all.length - 1),
    );
    const reply = await reader.reply();
    await page.locator("#to-end").dispatchEvent("click");
    const { x, y } = await reader.centre(page.locator("#chart"));
    const touch = await page.context().newCDPSession(page);
    const scrolled = await page.evaluate(() => scrollY);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (let step = 1; step < 8; step++) {
      const touchPoints = [{ x: x + step, y: y - 15 * step }];
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    await page.waitForFunction((before) => scrollY > before, scrolled);
    assert.equal(await reader.reply(), reply);

    const mark = page.locator("#chart circle").first();
    await reader.keys("Home");
    const centre = await reader.centre(mark);
    await reader.pressAt({ x: centre.x - 4, y: centre.y });
    assert.deepEqual(
      await reader.names(".piece"),
      pieces("--turn", `${await mark.getAttribute("data-turns")}`),
    );
  });
});
