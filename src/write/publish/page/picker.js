// Choosing a turn on the board. Every move and hop comes from the library; nothing is judged here.

/** @param {string} position @param {HoleChange[]} changes */
const changed = (position, changes) =>
  changes.reduce(
    (whole, [hole, holds]) => whole.slice(0, hole) + holds + whole.slice(hole + 1),
    position,
  );

/** @param {{ path: number[] }} move */
const endOf = ({ path }) => path[path.length - 1];

/**
 * What is done with a turn.
 * @typedef {object} TurnHandler
 * @property {string} verb As in "Hop on, or ...".
 * @property {(text: string) => void} onChange The text is empty while there is no whole turn.
 * @property {() => void} onChosen No further hop can follow.
 */

class MovePicker {
  /** @param {GameData} game @param {AnswerData} answer @param {Board} board @param {TurnHandler} handler */
  constructor(game, answer, board, handler) {
    this.holes = game.holes;
    this.last = game.moments[game.last];
    this.answer = answer;
    this.board = board;
    this.handler = handler;
    this.isOpen = false;
    /** @type {Draft[]} */
    this.drafts = [];
    board.onTap = (hole) => this.tap(hole);
    byId("take-back").onclick = () => this.takeBack();
    byId("reroute").onclick = () => this.reroute();
    byId("pass").onclick = () => this.choose(answer.pass ?? 0);
  }

  /** @returns {Draft | undefined} */
  get draft() {
    return this.drafts[this.drafts.length - 1];
  }

  /** Opens the board for an answer, or closes it while another moment is shown. @param {boolean} isOpen */
  reset(isOpen) {
    this.isOpen = isOpen;
    this.drafts = [];
    this.update();
  }

  /** @param {Choice} choice @returns {Draft} */
  drafted({ path, changes, text }) {
    return { path, text, position: changed(this.last.position, changes) };
  }

  /** The drafts that one more tap can give. @returns {Draft[]} */
  options() {
    if (!this.draft?.path.length) return [];
    const { path, position } = this.draft;
    const { moves, hops, label } = this.answer;
    if (!hops)
      return moves.filter((move) => move.path[0] === path[0]).map((move) => this.drafted(move));
    /** @param {Hop} hop */
    const fits = ({ from, over, clear }) =>
      from === endOf({ path }) &&
      position[over] !== EMPTY &&
      clear.every((hole) => position[hole] === EMPTY);
    return hops.filter(fits).map(({ from, over, to, ends }) => ({
      path: [...path, to],
      position: changed(position, [
        [from, EMPTY],
        [over, EMPTY],
        [to, position[from]],
      ]),
      text: ends ? label + [...path, to].map((hole) => this.holes[hole].name).join("-") : undefined,
    }));
  }

  /** @param {number} hole */
  optionsTo(hole) {
    return this.options().filter((option) => endOf(option) === hole);
  }

  /** The routes to where the piece now stands. They differ in where they leave rivals' pieces. */
  routes() {
    return this.answer.hops || !this.draft ? [] : this.optionsTo(endOf(this.draft));
  }

  canHopOn() {
    return Boolean(this.answer.hops) && this.options().length > 0;
  }

  /** @param {number} hole */
  tap(hole) {
    const [option] = this.optionsTo(hole);
    if (option) {
      this.adopt(option);
    } else {
      const again = this.draft?.path.length === 1 && this.draft.path[0] === hole;
      this.drafts = again ? [] : [{ path: [hole], position: this.last.position }];
      this.redraw();
    }
    if (this.draft?.text && !this.canHopOn()) this.handler.onChosen();
    else this.board.focusTarget();
  }

  /** Takes a move from the list. @param {number} index */
  choose(index) {
    const move = this.answer.moves[index];
    const { position } = this.last;
    this.drafts = move.path.slice(0, 1).map((hole) => ({ path: [hole], position }));
    this.adopt(this.drafted(move));
    if (this.canHopOn()) this.board.focusTarget(true);
    else this.handler.onChosen();
  }

  /** @param {Draft} draft */
  adopt(draft) {
    if (!this.answer.hops) this.drafts.splice(1);
    const before = this.draft ?? { path: [], position: this.last.position };
    this.drafts.push(draft);
    this.board.play(before.position, draft.position, draft.path, before.path.length - 1);
    this.update();
  }

  reroute() {
    const routes = this.routes();
    const shown = routes.findIndex(({ text }) => text === this.draft?.text);
    this.adopt(routes[(shown + 1) % routes.length]);
  }

  takeBack() {
    const hadFocus = byId("answer").contains(document.activeElement);
    this.drafts.pop();
    this.redraw();
    this.board.focusTarget(hadFocus);
  }

  redraw() {
    const { position, path } = this.draft ?? this.last;
    this.board.show(position, path);
    this.update();
  }

  prompt() {
    const { path, text } = this.draft ?? {};
    const { verb } = this.handler;
    if (!this.isOpen) return "The board shows another moment of the game.";
    if (!path && !this.pieces().length)
      return `No piece can move; ${this.answer.pass === null ? "choose from the list" : "pass"}.`;
    if (!path)
      return `Tap a piece to ${this.answer.pass === null ? "see where it can go" : "move it, or pass"}.`;
    if (path.length === 1) return `Tap where the piece at ${this.holes[path[0]].name} should go.`;
    if (!text)
      return `The chain cannot end here. ${this.canHopOn() ? "Hop on" : "Take a hop back"}.`;
    return this.canHopOn() ? `Hop on, or ${verb}.` : `${verb[0].toUpperCase()}${verb.slice(1)}.`;
  }

  /** The pieces that may be picked up. A stray tap must not undo a chain. */
  pieces() {
    if (!this.isOpen || (this.answer.hops && this.drafts.length > 1)) return [];
    return [...new Set(this.answer.moves.flatMap(({ path }) => path.slice(0, 1)))];
  }

  update() {
    const { path = [], text = "" } = this.draft ?? {};
    const labels = new Map(
      this.pieces().map((hole) => [hole, `Move the piece at ${this.holes[hole].name}`]),
    );
    const ends = this.options().map(endOf);
    ends.forEach((hole) => labels.set(hole, `Go to ${this.holes[hole].name}`));
    const targets = ends.filter((hole) => hole !== endOf({ path }));
    this.board.offer(labels);
    this.board.mark("movable", this.draft ? [] : this.pieces());
    this.board.mark("chosen", path.slice(-1));
    this.board.mark("target", targets);
    byId("prompt").textContent = this.prompt();
    byId("take-back").hidden = !this.draft;
    byId("reroute").hidden = this.routes().length < 2;
    byId("pass").hidden = !this.isOpen || Boolean(this.draft) || this.answer.pass === null;
    const reply = field("reply");
    Object.assign(reply, { value: text, hidden: !text });
    reply.style.height = "0";
    reply.style.height = `${reply.scrollHeight + 2}px`;
    byId("view").classList.toggle("drafting", Boolean(this.draft));
    byId("view").classList.toggle("decided", path.length > 1 && !this.answer.hops);
    this.handler.onChange(text);
    if (this.draft) speak(`${text} ${this.prompt()}`);
  }
}
