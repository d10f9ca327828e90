// The data that the library writes for the scripts. No page holds this file.
//
// A hole is its index in reading order, and a position is a string with a character for each hole.

/** @typedef {{ name: string, x: number, y: number }} Hole */

/**
 * The start, or the position after a turn of some line.
 * @typedef {object} Moment
 * @property {string} id What follows the `#` in its address.
 * @property {number} line 0 for the game itself.
 * @property {number | null} previous
 * @property {string | null} turn
 * @property {number[]} path
 * @property {string} position
 * @property {[who: string, what: string]} headline
 * @property {string[]} standings
 * @property {number | null} due The index of the player to move.
 */

/** @typedef {[hole: number, holds: string]} HoleChange */
/** @typedef {{ path: number[], text: string, changes: HoleChange[] }} Choice */
/** @typedef {{ from: number, over: number, to: number, clear: number[], ends: boolean }} Hop */

/**
 * @typedef {object} AnswerData
 * @property {Choice[]} moves
 * @property {Hop[] | null} hops Only in Capture.
 * @property {string} label
 * @property {number | null} pass The index of the pass among the moves.
 */

/** @typedef {{ left: number, width: number, toGo: string[][] }} ChartData */

/**
 * @typedef {object} GameData
 * @property {Hole[]} holes
 * @property {Moment[]} moments
 * @property {{ conditional: boolean, exit: number | null }[]} lines
 * @property {number} last
 * @property {number} opening
 * @property {number[]} faulty
 * @property {ChartData | null} chart
 * @property {AnswerData | null} answer
 */

/**
 * A turn that is being chosen. It has no text while it could not be played.
 * @typedef {{ path: number[], position: string, text?: string }} Draft
 */
