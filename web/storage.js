// The browser's list of games. Each has a key of its own, so that two tabs never overwrite each other's.

const KEY_PREFIX = "sternhalma/game/";

/** The games that the browser has refused to store. @type {Map<string, SavedGame>} */
const unstored = new Map();

const randomNumber = () => crypto.getRandomValues(new Uint32Array(1))[0];
const randomId = () => randomNumber().toString(36) + randomNumber().toString(36);

/** @param {unknown} cause */
function warnOfStorage(cause) {
  const isFull = cause instanceof DOMException && cause.name === "QuotaExceededError";
  notify(
    isFull
      ? "This browser's storage is full, so the game is not saved in your list."
      : "This browser forbids storage, so it keeps no list of games and cannot notice an altered link.",
    {
      help: `A game is also kept in this tab's address: bookmark it, or copy its link.${isFull ? " Deleting old games makes room." : ""}`,
      isAlarm: true,
    },
  );
}

/** Undefined if it is damaged. @param {string} key @returns {SavedGame | undefined} */
function readStored(key) {
  try {
    const game = JSON.parse(localStorage.getItem(key) ?? "");
    return KEY_PREFIX + game.id === key && typeof game.record === "string" ? game : undefined;
  } catch {
    return undefined;
  }
}

/** None where storage is forbidden, which saving a game reports. */
function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
  } catch {
    return [];
  }
}

function reportDamagedGames() {
  for (const key of storedKeys().filter((key) => !readStored(key)))
    notify("A stored game is damaged, and is left out of your list.", {
      help: "Opening its last link brings it back.",
      action: ["Delete it", () => localStorage.removeItem(key)],
    });
}

/** The latest first. */
function savedGames() {
  const stored = storedKeys()
    .flatMap((key) => readStored(key) ?? [])
    .filter(({ id }) => !unstored.has(id));
  return [...stored, ...unstored.values()].sort((a, b) => b.changed - a.changed);
}

/** Another tab may have gone on with the game. @param {SavedGame} game */
function latestVersion(game) {
  const saved = unstored.get(game.id) ?? readStored(KEY_PREFIX + game.id);
  return saved && saved.changed > game.changed ? saved : game;
}

/** @param {SavedGame} game */
function saveGame(game) {
  try {
    localStorage.setItem(KEY_PREFIX + game.id, JSON.stringify(game));
    unstored.delete(game.id);
  } catch (cause) {
    if (!unstored.has(game.id)) warnOfStorage(cause);
    unstored.set(game.id, game);
  }
}

/** @param {string} id */
function deleteGame(id) {
  unstored.delete(id);
  if (readStored(KEY_PREFIX + id)) localStorage.removeItem(KEY_PREFIX + id);
}

/** @param {string} record @param {boolean} byLink @param {string | null} own @returns {SavedGame} */
const newSavedGame = (record, byLink, own) => ({
  id: randomId(),
  record,
  byLink,
  own,
  changed: Date.now(),
});

/** A later version of a game. @param {SavedGame} game @param {Partial<SavedGame>} changes @returns {SavedGame} */
const changedGame = (game, changes) => ({
  ...game,
  ...changes,
  changed: Math.max(Date.now(), game.changed + 1),
});
