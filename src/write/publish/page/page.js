// Stepping through the game. A moment is the start, or the position after a turn of some line.

const game = JSON.parse(byId("game").textContent);
const { moments } = game;
const board = new Board(game.holes, (hole) => answer.tap(hole));
const answer =
  game.answer &&
  new Answer(game, board, () => board.show(moments[now].position, moments[now].path));
let now = game.opening;

// For each moment, those that can follow it: its own line's next, then the side lines' first.
const sequels = moments.map(() => []);
moments.forEach(({ previous }, index) => sequels[previous]?.push(index));
const next = (index) =>
  sequels[index].find((sequel) => moments[sequel].line === moments[index].line);
const lineOf = (index) => game.lines[moments[index].line];

function element(name, text, properties) {
  return Object.assign(document.createElement(name), { textContent: text }, properties);
}

// The first turns of the lines that stand here: in place of this turn, or prepared to follow it.
function forks() {
  const opens = (index) => moments[index].line !== moments[moments[index].previous].line;
  const isConditional = (index) => opens(index) && lineOf(index).conditional;
  const instead = (sequels[moments[now].previous] ?? []).filter(
    (index) => opens(index) && !isConditional(index),
  );
  // Those after this one come first, so that the key goes round them all.
  const others = [
    ...instead.filter((index) => index > now),
    ...instead.filter((index) => index < now),
  ];
  return [...others, ...sequels[now].filter(isConditional)];
}

function drawForks() {
  const button = (words, index) => element("button", words, { onclick: () => go(index) });
  const buttons = forks().map((index) =>
    button(`${lineOf(index).conditional ? "If" : "Or"} ${moments[index].turn}`, index),
  );
  if (moments[now].line) buttons.push(button("Leave the side line", lineOf(now).exit));
  const hadFocus = byId("forks").contains(document.activeElement);
  byId("forks").replaceChildren(...buttons);
  if (hadFocus) (buttons[0] ?? byId("forward")).focus({ preventScroll: true });
}

function drawWords() {
  const { turn, line, headline, standings, due, position } = moments[now];
  byId("headline").textContent = headline;
  byId("this-turn").replaceChildren(
    turn ?? "The start",
    line ? element("small", ` side line ${line}`) : "",
  );
  const remarks = [...document.querySelectorAll(`#turns [data-about="${now}"]`)].map(
    (remark) => remark.textContent,
  );
  byId("remarks").replaceChildren(
    ...remarks.map((text) => element("p", text, { className: "comment" })),
  );
  [...byId("players").children].forEach((player, seat) => {
    player.classList.toggle("due", seat === due);
    player.querySelector(".standing").textContent = standings[seat];
  });
  for (const list of byId("position").querySelectorAll("[data-holds]")) {
    const held = game.holes.filter((_, hole) => position[hole] === list.dataset.holds);
    list.textContent = held.map(({ name }) => name).join(" ");
  }
  return [turn ?? "The start", line ? `Side line ${line}` : [], remarks, headline]
    .flat()
    .join(". ");
}

function drawList() {
  const list = byId("turns");
  const [old, link] = ["[aria-current]", `[data-moment="${now}"]`].map((which) =>
    list.querySelector(which),
  );
  old?.removeAttribute("aria-current");
  old?.setAttribute("tabindex", -1);
  link.setAttribute("aria-current", "step");
  link.tabIndex = 0;
  if (list.contains(document.activeElement)) link.focus({ preventScroll: true });
  const below = link.getBoundingClientRect().top - list.getBoundingClientRect().top;
  if (below < 0 || below > list.clientHeight - 2 * link.offsetHeight)
    list.scrollTop += below - list.clientHeight / 2;
}

// The chart follows the game itself, so in a side line it stays where the line left the game.
function drawChart() {
  let turns = now;
  while (moments[turns].line) turns = moments[turns].previous;
  const { left, width, toGo } = game.chart;
  byId("cursor").setAttribute(
    "transform",
    `translate(${left + (width * turns) / Math.max(1, game.last)})`,
  );
  byId("to-go")
    .querySelectorAll("b")
    .forEach((figure, side) => (figure.textContent = toGo[side][turns]));
}

function draw(isPlayed) {
  const { position, path, previous } = moments[now];
  if (isPlayed && previous !== null) board.play(moments[previous].position, position, path);
  else board.show(position, path);
  board.mark("faulty", now === game.last ? game.faulty : []);
  answer?.reset(now === game.last);
  const ends = {
    "to-start": now === 0,
    back: now === 0,
    forward: next(now) === undefined,
    "to-end": now === game.last,
  };
  Object.entries(ends).forEach(([id, isEnd]) => byId(id).setAttribute("aria-disabled", isEnd));
  drawForks();
  drawList();
  if (game.chart) drawChart();
  return drawWords();
}

function go(index, isPlayed = true) {
  if (!moments[index]) return;
  now = index;
  byId("spoken").textContent = draw(isPlayed);
  try {
    history.replaceState(null, "", `#${moments[now].id}`);
  } catch {
    // A mail program's preview may have no address to change.
  }
}

// `#12G` is a turn, `#12` the end of a round, and `#line2` the first turn of a side line.
function named(hash) {
  const wanted = hash.slice(1).toLowerCase();
  const ids = moments.map(({ id }) => id.toLowerCase());
  const inRound = (id) => /^(\d+)[a-z]/.exec(id)?.[1] === wanted;
  const found = [
    ids.indexOf(wanted),
    ids.findIndex((id) => id.startsWith(`${wanted}-`)),
    ids.map(inRound).lastIndexOf(true),
  ];
  return found.find((index) => index >= 0);
}

function revealBoard() {
  if (board.svg.getBoundingClientRect().top < -40) byId("table").scrollIntoView();
}

const actions = {
  "to-start": () => go(0),
  back: () => go(moments[now].previous, false),
  forward: () => go(next(now)),
  "to-end": () => go(game.last, false),
  rotate: () => board.turn(),
};
const keys = {
  Home: actions["to-start"],
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  End: actions["to-end"],
  r: actions.rotate,
  s: () => go(forks()[0]),
  Escape: () => (answer?.draft ? answer.takeBack() : go(lineOf(now).exit, false)),
};
Object.entries(actions).forEach(([id, action]) => (byId(id).onclick = action));
if (answer) byId("resume").onclick = actions["to-end"];

document.addEventListener("keydown", (event) => {
  const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  const isInText = event.target.matches("input") && event.key !== "Escape";
  if (!action || isInText || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

document.addEventListener("click", (event) => {
  const { moment, move } = event.target.closest("[data-moment], [data-move]")?.dataset ?? {};
  if (!(moment ?? move) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(Number(moment ?? game.last));
  if (move) {
    answer.choose(Number(move));
    byId("choices").open = false;
    byId("mail").focus({ preventScroll: true });
  }
  revealBoard();
});

for (const kind of game.chart ? ["pointerdown", "pointermove"] : []) {
  byId("chart").addEventListener(kind, (event) => {
    if (!event.buttons) return;
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      byId("chart").getScreenCTM().inverse(),
    );
    const turns = Math.round(
      Math.min(1, Math.max(0, (x - game.chart.left) / game.chart.width)) * game.last,
    );
    if (turns !== now) go(turns, false);
  });
}

addEventListener("hashchange", () => go(named(location.hash)));
document.documentElement.classList.remove("unscripted");
byId("turns")
  .querySelectorAll("a")
  .forEach((link) => (link.tabIndex = -1));
now = named(location.hash) ?? now;
draw(true);
