// Checking a game: taking text or files, and showing the verdict.

/** As for a mailbox on the command line. The app holds its whole input in memory. */
const LARGEST_INPUT = 256 << 20;

/** Fails if a reload has dropped the input's bytes. @param {Input} input */
function available(input) {
  if (input.bytes) return input;
  throw new Refusal(
    "An input of more than 1 MiB is not kept over a reload.",
    "Go back, and open it again.",
  );
}

/** @param {File[]} files */
async function openFiles(files) {
  const whole = new Blob(files);
  if (whole.size > LARGEST_INPUT)
    throw new Refusal(
      "The app reads at most 256 MiB at once.",
      "The command line reads archives of any size.",
    );
  const bytes = await busyWith("Reading…", whole.arrayBuffer()).catch(() => {
    throw new Refusal("That cannot be read as a file.", "For a folder, choose the files in it.");
  });
  const listed = files.map(({ name, size }) => ({ name, size }));
  await openInput({ files: listed, bytes: new Uint8Array(bytes) });
}

/** A link is a turn of a game, and anything else is to be checked. @param {Input} input */
async function openInput(input) {
  const listing = await busyWith("Reading…", library.ask("list", input));
  if (listing.linked) await receive(textInput(listing.linked), false);
  else await openScreen({ screen: "check", input, listing });
}

/** @param {PasteState} state */
function drawPaste(state) {
  byId("view").append(template("paste-screen"));
  const [text, files] = [field("pasted"), field("files")];
  text.value = state.text ?? "";
  text.oninput = () => {
    state.text = text.value;
    remember();
  };
  byId("paste").onsubmit = (event) => (
    event.preventDefault(),
    void openInput(textInput(text.value))
  );
  byId("open-file").onclick = () => files.click();
  files.onchange = () => {
    const chosen = [...(files.files ?? [])];
    files.value = "";
    if (chosen.length) openFiles(chosen);
  };
}

/** @param {Excerpt} excerpt */
function excerptFigure({ origin, line, column, text: [before, inside, after], label }) {
  const place = [origin ?? [], `line ${line}, column ${column}`].flat().join(", ");
  return element("figure", [
    element("figcaption", sentence(place)),
    element("code", [before, element("mark", inside), after]),
    element("p", label),
  ]);
}

/** @param {Diagnostic} found */
function report({ severity, code, context, message, help, excerpts }) {
  const heading = `${sentence(severity)}${context ? ` in ${context}` : ""} (${code})`;
  const parts = [element("h3", heading), element("p", message), ...excerpts.map(excerptFigure)];
  if (help) parts.push(element("p", help, { className: "help" }));
  return element("article", parts, { className: `report ${severity}` });
}

/** @param {Verdict} verdict */
function fillVerdict({ verdict, summary, reports, noBoard, isValid }) {
  byId("verdict").classList.toggle("alarm", !isValid);
  byId("verdict-title").textContent = sentence(verdict);
  byId("reports").append(...reports.map(report));
  const rows = noBoard ? [...summary, ["no board", noBoard]] : summary;
  byId("summary").append(
    ...rows.flatMap(([label, text]) => [element("dt", label), element("dd", text)]),
  );
}

/** The choice of a game, and of how to read the input. @param {CheckState} state @param {Listing} listing */
function addGamesPanel({ input }, { listed, games, invalid }) {
  byId("verdict").before(template("games-panel"));
  /** @param {Partial<Input>} changes @param {string} id The control to leave the focus on. */
  const reopen = async (changes, id) => {
    const listing = "thread" in changes ? undefined : { listed, games, invalid, linked: null };
    await openScreen({ screen: "check", input: { ...input, ...changes }, listing }, true);
    all(`#${id}`)[0]?.focus();
  };
  const [list, number, thread] = ["game-list", "game-number", "as-thread"].map(field);
  byId("game-count").textContent = `${games} games: ${games - invalid} valid, ${invalid} invalid`;
  const options = listed.map(({ file, title, verdict }, index) => {
    const names = [input.files.length > 1 ? file : [], title ?? []].flat().join(", ");
    return new Option(`${index + 1}. ${names}${names && " · "}${verdict}`, `${index}`);
  });
  list.append(...options);
  Object.assign(list, {
    value: input.game ?? 0,
    onchange: () => reopen({ game: Number(list.value) }, list.id),
  });
  Object.assign(number, { max: games, value: (input.game ?? 0) + 1 });
  number.onchange = () =>
    number.value &&
    number.reportValidity() &&
    reopen({ game: Number(number.value) - 1 }, number.id);
  thread.checked = Boolean(input.thread);
  thread.onchange = () => reopen({ thread: thread.checked, game: 0 }, thread.id);
  byId("game-choice").hidden = games < 2;
  byId("by-number").hidden = games <= listed.length;
}

/** A sentence wraps. A row of a table or a board has several wide gaps, and does not. @param {string} line */
const diffLine = (line) =>
  element("div", line, { className: line.trim().split(/ {2,}/).length > 2 ? "" : "wraps" });

/** @param {CheckState} state */
function addDiffPanel(state) {
  byId("verdict").after(template("diff-panel"));
  const [chooser, words] = [field("add-rule"), field("diff-words")];
  const presets = catalogue.presets.map(
    ({ name, meaning }) => new Option(`${name}: ${meaning}`, name),
  );
  chooser.append(element("optgroup", presets, { label: "Presets" }));
  for (const { name, question, values } of catalogue.rulings) {
    const options = values.map(
      ([word, meaning]) => new Option(sentence(meaning), `${name}=${word}`),
    );
    chooser.append(element("optgroup", options, { label: sentence(question) }));
  }
  const compare = async () => {
    state.words = words.value.trim();
    remember();
    searcher.cancel();
    // About so many characters fit on a line.
    const width = Math.floor(byId("diff-form").clientWidth / 7.8);
    const asked = searcher.ask("diff", { ...state.input, words: state.words, width });
    byId("judge").hidden = true;
    const text = await busyWith("Comparing…", asked).then(
      (text) => ((byId("judge").hidden = !state.words), text),
      (cause) => [cause.message, cause.help ?? []].flat().join("\n"),
    );
    byId("diff").replaceChildren(...sentence(text).trimEnd().split("\n").map(diffLine));
  };
  chooser.onchange = () => {
    words.value = `${words.value} ${chooser.value}`.trim();
    chooser.value = "";
    compare();
  };
  byId("diff-form").onsubmit = (event) => (event.preventDefault(), void compare());
  byId("judge").onclick = () => {
    const rules = `${state.input.rules ?? ""} ${state.words}`.trim();
    openScreen({ screen: "check", input: { ...state.input, rules } });
  };
  byId("other-rules").ontoggle = () => byId("diff").textContent || compare();
  words.value = state.words ?? "";
  byId("other-rules").toggleAttribute("open", state.words !== undefined);
}

/** @param {CheckState} state */
async function drawCheck(state) {
  const input = available(state.input);
  const listing = (state.listing ??= await busyWith("Reading…", library.ask("list", input)));
  const verdict = await busyWith("Checking…", library.ask("check", input));
  const { view, isValid, isOver } = verdict;
  if (view) {
    showView(view, [template("verdict-panel")]);
    byId("now").before(byId("verdict"));
  } else {
    byId("view").append(template("boardless-view"));
    all("h1")[0].textContent = isValid ? "This game has no board" : "This cannot be read as a game";
    byId("now").after(template("verdict-panel"));
  }
  fillVerdict(verdict);
  const viewer = view && startViewer(view, state);
  viewer?.draw(false);
  if (listing.games > 1 || input.thread) addGamesPanel(state, listing);
  if (input.rules) notify(`This is the game with “${input.rules}” over its own rules.`);
  if (!view && !verdict.noBoard) return;
  addDiffPanel(state);
  addTools(input, viewer, {
    playOn: isValid && !isOver && !!view,
    review: !!view && hasRace(view),
  });
}
