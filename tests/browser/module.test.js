// The WebAssembly module against the native program, on every fixture.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { APP, close, fixture, fixturePath, folder, sternhalma } from "./harness.js";

after(close);

const packed = readFileSync(new URL(APP), "utf8").match(/id="module">([^<]+)</)?.[1] ?? "";
const { instance } = await WebAssembly.instantiate(gunzipSync(Buffer.from(packed, "base64")));
const { memory, buffer_at, respond } =
  /** @type {{ memory: WebAssembly.Memory } & Record<"buffer_at" | "respond", (length: number) => number>} */ (
    instance.exports
  );

/** The answer, or undefined for a refusal. @param {string} ask @param {string | Buffer} input */
function askModule(ask, input, more = {}) {
  const files = [{ name: "input", size: Buffer.byteLength(input) }];
  const request = Buffer.from(JSON.stringify({ ask, files, ...more }));
  /** @param {number} length */
  const buffer = (length, at = buffer_at(length)) => Buffer.from(memory.buffer, at, length);
  const whole = Buffer.concat([request, Buffer.from(input)]);
  whole.copy(buffer(whole.length));
  return JSON.parse(buffer(respond(request.length)).toString()).answer;
}

/** @param {string[]} args */
const native = (...args) => sternhalma(args, { status: null });

/** @param {string} text */
const words = (text) => text.trim().split(/\s+/);

const paths = readdirSync(fixturePath(""), { recursive: true, encoding: "utf8" });

for (const name of paths.filter((path) => statSync(fixturePath(path)).isFile()).sort()) {
  test(name, () => {
    const [path, bytes] = [fixturePath(name), readFileSync(fixturePath(name))];
    const games = native("check", "--format", "json", path)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.equal(askModule("list", bytes).games, games.length);
    games.forEach((expected, game) => {
      const chosen = [path, "--game", `${game + 1}`];
      const { isValid, isOver, verdict, summary, reports, view } = askModule("check", bytes, {
        game,
      });
      assert.deepEqual([isValid, isOver], [expected.valid, expected.over]);
      const printed = native("check", ...chosen).replace(/^.*?: (?=(in)?valid)/, "");
      assert.deepEqual(words([verdict, summary].flat(2).join(" ")), words(printed));

      /** @param {Record<string, unknown>} found */
      const facts = ({ severity, code, message, help, line, column }) => [
        severity,
        code,
        message,
        // Only the program knows a file, and so how a referee mends the game in it.
        `${help ?? ""}`.replace(/\n?a referee's record overrules[^]*/, ""),
        line ?? null,
        column ?? null,
      ];
      /** @param {{ excerpts: object[] }} found */
      const withPlace = (found) => facts({ ...found, ...found.excerpts[0] });
      assert.deepEqual(reports.map(withPlace), expected.diagnostics.map(facts));

      const position = view?.data.moments[view.data.last].position ?? "";
      assert.equal(
        position.replace(/[^A-Z]/g, "").length,
        Object.values(expected.position).flat().length,
      );
      const page = native("publish", ...chosen).match(/id="game">(.*)<\/script>/)?.[1];
      if (!expected.messages)
        assert.deepEqual(view?.data.moments, page && JSON.parse(page).moments);

      for (const extension of ["ccn", "yaml"]) {
        const converted = askModule("convert", bytes, { game, extension }) ?? "";
        assert.equal(converted, native("convert", "--to", extension, ...chosen));
      }
    });
  });
}

for (const name of ["standard", "fast", "capture", "six-in-teams", "diamond"]) {
  test(`${name}: the diff, the link, the review and each level's move are the native ones`, () => {
    const record = fixture(`games/${name}.ccn`, 20);
    writeFileSync(join(folder, "game.ccn"), record);
    for (const rules of [[], ["hop=short leave-home=freely"]]) {
      const diff = askModule("diff", record, { words: rules[0], width: 80 });
      assert.deepEqual(words(`game.ccn: ${diff}`), words(native("diff", "game.ccn", ...rules)));
    }

    const live = askModule("play", record);
    assert.equal(native("convert", "--to", "ccn", `x${live.fragment}`), live.record);

    const page = native("publish", "game.ccn", "--review", "--effort", "quick");
    const losses = /<ul id="losses">[^]*?<\/ul>/;
    assert.equal(askModule("review", record)?.html.match(losses)[0], page.match(losses)?.[0]);

    for (const level of name === "diamond" ? "12345" : "1234") {
      const tags = `[ComputerPlays "${live.due[0]}"]\n[ComputerLevel "${level}"]\n`;
      writeFileSync(join(folder, "game.ccn"), tags + record);
      sternhalma(["play", "game.ccn"], { input: "quit\n" });
      const played = readFileSync(join(folder, "game.ccn"), "utf8").trim().split(" ").pop();
      assert.equal(askModule("search", tags + record, { hint: false }).turn, played);
    }
  });
}
