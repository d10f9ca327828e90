// Answering on the board. Every move and hop comes from the page's data; nothing is judged here.
//
// A draft is { path, position, text }. It has no text while it could not be sent.

const changed = (position, changes) =>
  changes.reduce(
    (all, [hole, holds]) => all.slice(0, hole) + holds + all.slice(hole + 1),
    position,
  );

class Answer {
  // `onBare` redraws the last position as it stands in the game.
  constructor(game, board, onBare) {
    Object.assign(this, game.answer, { game, board, onBare });
    this.position = game.moments[game.last].position;
    this.drafts = [];
    byId("take-back").onclick = () => this.takeBack();
    byId("reroute").onclick = () => this.reroute();
    byId("copy").onclick = () => this.copy();
    byId("reply").onclick = (event) => event.target.select();
  }

  get draft() {
    return this.drafts[this.drafts.length - 1];
  }

  name(hole) {
    return this.game.holes[hole].name;
  }

  // Opens the board for an answer, or closes it while another moment is shown.
  reset(isOpen) {
    this.isOpen = isOpen;
    this.drafts = [];
    this.update();
  }

  drafted({ path, changes, text }) {
    return { path, text, position: changed(this.position, changes) };
  }

  // The drafts that one more tap can give.
  options() {
    if (!this.draft?.path.length) return [];
    const { path, position } = this.draft;
    if (!this.hops)
      return this.moves
        .filter((move) => move.path[0] === path[0])
        .map((move) => this.drafted(move));
    const fits = ({ from, over, clear }) =>
      from === path[path.length - 1] &&
      position[over] !== EMPTY &&
      clear.every((hole) => position[hole] === EMPTY);
    return this.hops.filter(fits).map(({ from, over, to, ends }) => ({
      path: [...path, to],
      position: changed(position, [
        [from, EMPTY],
        [over, EMPTY],
        [to, position[from]],
      ]),
      text: ends && this.label + [...path, to].map((hole) => this.name(hole)).join("-"),
    }));
  }

  optionsTo(hole) {
    return this.options().filter(({ path }) => path[path.length - 1] === hole);
  }

  // The routes to where the piece now stands. They differ in where they leave rivals' pieces.
  routes() {
    return this.hops || !this.draft
      ? []
      : this.optionsTo(this.draft.path[this.draft.path.length - 1]);
  }

  tap(hole) {
    const [option] = this.optionsTo(hole);
    if (option) return this.adopt(option);
    const again = this.draft?.path.length === 1 && this.draft.path[0] === hole;
    this.drafts = again ? [] : [{ path: [hole], position: this.position }];
    this.redraw();
  }

  // Takes a move from the list.
  choose(index) {
    const move = this.moves[index];
    this.drafts = move.path.slice(0, 1).map((hole) => ({ path: [hole], position: this.position }));
    this.adopt(this.drafted(move));
  }

  adopt(draft) {
    if (!this.hops) this.drafts.splice(1);
    const before = this.draft ?? { path: [], position: this.position };
    this.drafts.push(draft);
    this.board.play(before.position, draft.position, draft.path, before.path.length - 1);
    this.update();
    // On a short screen the reply lies below the board, which must keep still while a chain goes on.
    if (!this.hops || !this.options().length) byId("mail").scrollIntoView({ block: "nearest" });
  }

  reroute() {
    const routes = this.routes();
    this.adopt(
      routes[(routes.findIndex(({ text }) => text === this.draft.text) + 1) % routes.length],
    );
  }

  takeBack() {
    this.drafts.pop();
    this.redraw();
  }

  redraw() {
    if (this.draft) this.board.show(this.draft.position, this.draft.path);
    else this.onBare();
    this.update();
  }

  prompt(targets) {
    const { path, text } = this.draft ?? {};
    if (!this.isOpen) return "The board shows another moment of the game.";
    if (!path)
      return this.pieces().length
        ? "Tap a piece to see where it can go."
        : "No piece can move; choose from the list.";
    if (path.length === 1) return `Tap where the piece at ${this.name(path[0])} should go.`;
    if (!text)
      return targets.length
        ? "The chain cannot end here. Hop on."
        : "The chain cannot end here. Take a hop back.";
    return this.hops && targets.length
      ? "Hop on, or send this line as your reply."
      : "Send this line as your reply.";
  }

  // The pieces that may be picked up. A stray tap must not undo a chain.
  pieces() {
    if (!this.isOpen || (this.hops && this.drafts.length > 1)) return [];
    return [...new Set(this.moves.flatMap(({ path }) => path.slice(0, 1)))];
  }

  update() {
    const { path = [], text } = this.draft ?? {};
    const labels = new Map(
      this.pieces().map((hole) => [hole, `Move the piece at ${this.name(hole)}`]),
    );
    const ends = this.options().map((option) => option.path[option.path.length - 1]);
    ends.forEach((hole) => labels.set(hole, `Go to ${this.name(hole)}`));
    const targets = ends.filter((hole) => hole !== path[path.length - 1]);
    this.board.offer(labels);
    this.board.mark("movable", this.draft ? [] : this.pieces());
    this.board.mark("chosen", path.slice(-1));
    this.board.mark("target", targets);
    byId("prompt").textContent = this.prompt(targets);
    byId("resume").hidden = this.isOpen;
    byId("take-back").hidden = !this.draft;
    byId("reroute").hidden = this.routes().length < 2;
    ["reply", "mail", "copy"].forEach((id) => (byId(id).hidden = !text));
    document.body.classList.toggle("drafting", path.length > 0);
    document.body.classList.toggle("decided", path.length > 1 && !this.hops);
    byId("reply").value = text || "";
    byId("copy").textContent = "Copy";
    byId("mail").href =
      `mailto:?subject=${this.subject}&body=${encodeURIComponent(`${text || ""}\r\n`)}`;
    if (this.draft) byId("spoken").textContent = `${text || ""} ${this.prompt(targets)}`;
  }

  // A page that was opened from a mail may be denied the clipboard.
  async copy() {
    const field = byId("reply");
    let done = true;
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      field.select();
      done = document.execCommand("copy");
    }
    byId("spoken").textContent = byId("copy").textContent = done ? "Copied" : "Copy it by hand";
  }
}
