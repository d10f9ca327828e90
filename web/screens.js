// Going from screen to screen. Each is an entry of the history, whose state outlasts a reload.

/** Browsers limit the size of an entry's state. */
const MOST_REMEMBERED_BYTES = 1 << 20;
const BASE = location.href.split("#")[0];

/** @type {ScreenState} */
let current = { screen: "home" };
/** The states of this visit, whole. @type {Map<string | undefined, ScreenState>} */
const states = new Map();
/** Counts what has been drawn, so that late work can tell that its screen is gone. */
let drawings = 0;

/** @param {string} id */
const template = (id) =>
  /** @type {DocumentFragment} */ (
    /** @type {HTMLTemplateElement} */ (byId(id)).content.cloneNode(true)
  );

/** With a capital first letter, unless that is a hole's. @param {string} words */
const sentence = (words) => words.replace(/^[a-z](?!\d)/, (first) => first.toUpperCase());

/** @param {HTMLElement} list @param {string[]} items */
const fillList = (list, items) => list.replaceChildren(...items.map((text) => element("li", text)));

/** Writes the current screen's state into the history. With a `fragment`, the address changes too. @param {string} [fragment] */
function remember(fragment) {
  let state = current;
  if ("input" in state && (state.input.bytes?.length ?? 0) > MOST_REMEMBERED_BYTES)
    state = { ...state, input: { ...state.input, bytes: undefined } };
  try {
    history.replaceState(state, "", fragment === undefined ? undefined : BASE + fragment);
  } catch {
    // Browsers refuse changes that come too fast, and the next one makes up for it.
  }
}

/** Goes to a screen, as a new entry of the history unless it `replaces` the current one. @param {ScreenState} state */
function openScreen(state, replaces = false) {
  const depth = (current.depth ?? 0) + Number(!replaces);
  if (!replaces) history.pushState(null, "", BASE);
  return drawScreen({ ...state, key: randomId(), depth });
}

/** @param {ScreenState} state */
async function drawScreen(state) {
  current = state;
  states.set(state.key, state);
  remember(["play", "conflict"].includes(state.screen) ? undefined : "");
  stopWork();
  byId("notices").replaceChildren();
  byId("leave").hidden = state.screen === "home";
  byId("view").replaceChildren();
  byId("view").className = "";
  document.onkeydown = byId("view").onclick = onstorage = null;
  document.title = "Chinese checkers";
  await drawContent(state);
  scrollTo({ top: 0, behavior: "instant" });
  all("h1")[0]?.focus({ preventScroll: true });
}

function stopWork() {
  drawings++;
  library.cancel();
  searcher.cancel();
  byId("busy").hidden = true;
}

function goBack() {
  if (current.depth) history.back();
  else openScreen({ screen: "home" }, true);
}

/** Says what is being done, if it takes long. @template T @param {string} words @param {Promise<T>} work */
function busyWith(words, work) {
  Object.assign(byId("busy"), { textContent: words, hidden: false });
  return work.finally(() => (byId("busy").hidden = true));
}

/**
 * Shows a message until it is dismissed or the screen changes. Unless it is an alarm, a tap elsewhere ends it too.
 * @param {string} message
 * @param {{ help?: string | null, isAlarm?: boolean, action?: [string, () => void] }} options
 */
function notify(message, { help, isAlarm, action } = {}) {
  const words = element("div", [
    element("p", sentence(message), { className: isAlarm ? "fault" : "" }),
  ]);
  if (help) words.append(element("p", sentence(help), { className: "help" }));
  const dismiss = element("button", "×", { className: "dismiss", ariaLabel: "Dismiss" });
  const notice = element("div", [words, dismiss], { className: isAlarm ? "card alarm" : "card" });
  dismiss.onclick = () => notice.remove();
  if (action) {
    const button = element("button", action[0], { onclick: () => (notice.remove(), action[1]()) });
    words.append(element("div", [button], { className: "row" }));
  }
  for (const old of all("#notices > *")) if (old.textContent === notice.textContent) old.remove();
  byId("notices").append(notice);
}

function dismissNotices() {
  all("#notices > :not(.alarm)").forEach((notice) => notice.remove());
}
