// The page's view of a game inside the app, and the tools that every game has.

/**
 * Puts a view on the screen, with `panels` after the words on the turn that is shown. If it replaces
 * a view of the same game, what was open stays open and the board stays as it was turned.
 * @param {View} view @param {Node[]} panels
 */
function showView({ title, html }, panels) {
  const opened = new Map(
    all("summary").map((one) => [one.textContent, one.parentElement?.hasAttribute("open")]),
  );
  const [old] = all("#board");
  byId("view").innerHTML = html;
  byId("view").className = "";
  document.title = title;
  byId("now").after(...panels);
  const board = byId("board");
  board.dataset.side = board.style.getPropertyValue("--turn");
  if (old?.dataset.side === board.dataset.side) board.style.cssText = old.style.cssText;
  for (const { textContent, parentElement } of all("summary"))
    if (opened.has(textContent)) parentElement?.toggleAttribute("open", opened.get(textContent));
}

/**
 * Steps through the view on the screen. The state keeps the moment that is shown, unless that is the last.
 * @param {View} view @param {{ moment?: number }} state @param {TurnHandler | null} handler
 */
function startViewer({ data }, state, handler = null, onGo = () => {}) {
  const viewer = new GameViewer(data, handler, () => {
    state.moment = viewer.now === data.last ? undefined : viewer.now;
    remember();
    onGo();
  });
  viewer.now = Math.min(state.moment ?? data.last, data.moments.length - 1);
  return viewer;
}

/** @param {Input} input @param {GameViewer} viewer */
async function tryOut(input, viewer) {
  const record = await library.ask("try-out", { ...input, moment: viewer.now });
  await openScreen({ screen: "play", game: newSavedGame(record, false, null), isTrial: true });
}

/** @param {Input} input @param {string} extension */
async function download(input, extension) {
  const text = await library.ask("convert", { ...input, extension });
  const name =
    document.title
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()
      .slice(0, 60) || "game";
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", "", { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Gives each button its action, and hides one that has none.
 * @param {Record<string, (() => unknown) | false | null | undefined>} actions By the buttons' ids.
 */
function offerButtons(actions) {
  for (const [id, onclick] of Object.entries(actions))
    Object.assign(byId(id), { onclick: onclick || null, hidden: !onclick });
}

/**
 * Adds the panel of tools, with only the buttons that are `wanted` besides those for saving.
 * @param {Input} input @param {GameViewer | null} viewer
 * @param {{ playOn?: boolean, review?: boolean, otherRules?: boolean }} wanted
 */
function addTools(input, viewer, { playOn, review, otherRules }) {
  const panel = template("tools-panel");
  if (viewer) byId("about").before(panel);
  else byId("panels").append(panel);
  const actions = {
    "play-on": playOn && (() => receive(input, false)),
    "try-out": viewer && (() => tryOut(input, viewer)),
    "review-game": review && (() => openScreen({ screen: "review", input })),
    "check-this": otherRules && (() => openScreen({ screen: "check", input, words: "" })),
    "save-ccn": () => download(input, "ccn"),
    "save-yaml": () => download(input, "yaml"),
  };
  offerButtons(actions);
}

/** Capture has no race to review. @param {View} view */
const hasRace = ({ data }) => data.last > 0 && !data.moments[0].position.includes("X");

/** @param {ReviewState} state */
async function drawReview(state) {
  const input = available(state.input);
  const view = await busyWith("Reviewing the game…", searcher.ask("review", input));
  showView(view, []);
  startViewer(view, state).draw(false);
  addTools(input, null, {});
}
