// What the library answers, as `src/write/app` writes it, and what the app keeps. The built file does not hold this one.

/** @typedef {{ title: string, html: string, data: GameData }} View */
/** @typedef {{ colours: string, name: string }} Player */

/**
 * @typedef {object} Catalogue
 * @property {{ name: string, meaning: string }[]} presets
 * @property {{ name: string, question: string, values: [word: string, meaning: string][] }[]} rulings
 * @property {string} palette CSS.
 */

/** @typedef {{ origin: string | null, line: number, column: number, text: string[], label: string }} Excerpt */

/**
 * @typedef {object} Diagnostic
 * @property {string} severity
 * @property {string} code
 * @property {string | null} context
 * @property {string} message
 * @property {string | null} help
 * @property {Excerpt[]} excerpts
 */

/**
 * @typedef {object} Listing
 * @property {{ file: string, title: string | null, verdict: string }[]} listed The first games.
 * @property {number} games
 * @property {number} invalid
 * @property {string | null} linked The record, if the input is a link to a valid game with only words round it.
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} isValid
 * @property {boolean} isOver
 * @property {string} verdict
 * @property {[label: string, text: string][]} summary
 * @property {Diagnostic[]} reports
 * @property {View | null} view
 * @property {string | null} noBoard Why a game that can be set up has no view.
 */

/**
 * @typedef {object} LiveGame
 * @property {string} record
 * @property {string} fragment Its link, from the `#` on.
 * @property {View} view
 * @property {string} headline
 * @property {Player[]} players
 * @property {string | null} due The colours of the player to move.
 * @property {string | null} lastPerson The colour of the last turn that a person took.
 * @property {boolean} isComputersTurn
 * @property {string | null} level Null if the computer plays nobody.
 * @property {string[]} notes
 */

/**
 * @typedef {object} Comparison
 * @property {string} id That of the known game.
 * @property {"same" | "continues" | "older" | "conflicts"} relation
 * @property {string} message
 * @property {string[]} known
 * @property {string[]} linked
 */

/** @typedef {{ record: string, byLink: boolean, isUnderWay: boolean, comparison: Comparison | null }} Received */

/**
 * The answer to each request.
 * @typedef {{
 *   catalogue: Catalogue,
 *   start: { record: string, players: Player[], values: string[], sentences: string[] },
 *   list: Listing,
 *   check: Verdict,
 *   review: View,
 *   diff: string,
 *   convert: string,
 *   "try-out": string,
 *   play: LiveGame,
 *   search: { turn: string, path: number[] },
 *   receive: Received,
 * }} Answers
 */

/**
 * Files or text, and how to read them.
 * @typedef {object} Input
 * @property {{ name: string, size: number }[]} files
 * @property {Uint8Array} [bytes] One file after another. Large ones do not outlast a reload.
 * @property {boolean} [thread]
 * @property {string} [rules]
 * @property {number} [game]
 */

/**
 * A game in the browser's list. Later releases must go on reading these fields.
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {string} record In notation.
 * @property {boolean} byLink
 * @property {string | null} own In a game by link: a colour of this browser's player, `*` for all, `-` for none, or null until its first move.
 * @property {number} changed In milliseconds since 1970.
 * @property {string} [title] This and the next two are what the list shows.
 * @property {string} [headline]
 * @property {boolean} [isDue]
 */

/** @typedef {{ screen: "home" }} HomeState */
/** @typedef {{ screen: "new", form?: Record<string, string>, rulings?: Record<string, string> }} NewState */
/** @typedef {{ screen: "paste", text?: string }} PasteState */
/** @typedef {{ screen: "check", input: Input, listing?: Listing, moment?: number, words?: string }} CheckState */
/** @typedef {{ screen: "review", input: Input, moment?: number }} ReviewState */
/** @typedef {{ screen: "play", game: SavedGame, isTrial?: boolean, moment?: number }} PlayState */
/** @typedef {{ screen: "conflict", record: string }} ConflictState */

/**
 * All that a screen needs to be drawn again. `key` names its entry in the history, and `depth` counts the app's entries before it.
 * @typedef {(HomeState | NewState | PasteState | CheckState | ReviewState | PlayState | ConflictState) & { key?: string, depth?: number }} ScreenState
 */
