// Stepping through the game that the element `view` holds.

class GameViewer {
  /**
   * With no `handler`, no turn can be chosen. Nothing is drawn until `draw` is called.
   * @param {GameData} game @param {TurnHandler | null} handler @param {() => void} onGo
   */
  constructor(game, handler, onGo) {
    this.game = game;
    this.onGo = onGo;
    this.now = game.opening;
    this.board = new Board(game.holes);
    this.picker = game.answer && handler && new MovePicker(game, game.answer, this.board, handler);
    this.chart =
      game.chart && new ReviewChart(game.chart, game.last, (turns) => this.go(turns, false));

    /** For each moment, the first moments of the side lines that are written after it. */
    this.sideLines = game.moments.map(() => /** @type {number[]} */ ([]));
    game.moments.forEach(({ line }, index) => {
      if (this.opensLine(index)) this.sideLines[game.lines[line].exit ?? 0].push(index);
    });

    const buttons = {
      "to-start": () => this.go(0),
      back: () => this.go(game.moments[this.now].previous, false),
      forward: () => this.go(this.next()),
      "to-end": () => this.go(game.last, false),
      rotate: () => this.board.turn(),
    };
    /** @type {Record<string, (() => void) | undefined>} */
    this.keys = {
      Home: buttons["to-start"],
      ArrowLeft: buttons.back,
      ArrowRight: buttons.forward,
      End: buttons["to-end"],
      r: buttons.rotate,
      s: () => this.go(this.forks()[0]),
      Escape: () => (this.picker?.draft ? this.picker.takeBack() : this.leaveLine()),
    };
    Object.entries(buttons).forEach(([id, action]) => (byId(id).onclick = action));
    all("#resume").forEach((button) => (button.onclick = buttons["to-end"]));
    all("#turns a").forEach((link) => (link.tabIndex = -1));
    document.onkeydown = (event) => this.onKey(event);
    byId("view").onclick = (event) => this.onClick(event);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const action = this.keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const isInField = all("input, select, textarea").some((one) => one === event.target);
    const isModified = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || isModified || (isInField && event.key !== "Escape")) return;
    event.preventDefault();
    action();
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const link = /** @type {Element} */ (event.target).closest("[data-moment], [data-move]");
    if (!(link instanceof HTMLElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { moment, move } = link.dataset;
    this.go(Number(moment ?? this.game.last));
    if (move) {
      byId("choices").removeAttribute("open");
      this.picker?.choose(Number(move));
    }
    if (this.board.svg.getBoundingClientRect().top < -40) this.board.svg.scrollIntoView();
  }

  /** @param {number} index */
  opensLine(index) {
    const { moments } = this.game;
    return index > 0 && moments[index].line !== moments[index - 1].line;
  }

  /** The moments of a line stand together. */
  next() {
    const { moments } = this.game;
    return moments[this.now + 1]?.line === moments[this.now].line ? this.now + 1 : undefined;
  }

  /** @param {number} index */
  lineOf(index) {
    return this.game.lines[this.game.moments[index].line];
  }

  leaveLine() {
    this.go(this.lineOf(this.now).exit, false);
  }

  /** The first turns of the other lines that stand here. Those after this one come first, so that a key goes round them all. */
  forks() {
    let root = this.now;
    while (this.opensLine(root)) root = this.lineOf(root).exit ?? 0;
    /** @type {(index: number) => number[]} */
    const within = (index) => this.sideLines[index].flatMap((first) => [first, ...within(first)]);
    const firsts = within(root);
    const here = firsts.indexOf(this.now);
    return [...firsts.slice(here + 1), ...firsts.slice(0, Math.max(0, here))];
  }

  drawForks() {
    const { moments } = this.game;
    const buttons = this.forks().map((index) => {
      const words = `${this.lineOf(index).conditional ? "If" : "Or"} ${moments[index].turn}`;
      return element("button", words, { onclick: () => this.go(index) });
    });
    if (moments[this.now].line)
      buttons.push(element("button", "Leave the side line", { onclick: () => this.leaveLine() }));
    const hadFocus = byId("forks").contains(document.activeElement);
    byId("forks").replaceChildren(...buttons);
    if (hadFocus) (buttons[0] ?? byId("forward")).focus({ preventScroll: true });
  }

  /** Returns the same for a screen reader. */
  drawWords() {
    const { turn, line, headline, standings, due, position } = this.game.moments[this.now];
    [byId("who").textContent, byId("what").textContent] = headline;
    byId("this-turn").replaceChildren(
      turn ?? "The start",
      line ? element("small", ` side line ${line}`) : "",
    );
    const remarks = all(`#turns [data-about="${this.now}"]`).map((one) => one.textContent);
    byId("remarks").replaceChildren(
      ...remarks.map((text) => element("p", text, { className: "comment" })),
    );
    byId("view").classList.toggle("commented", remarks.length > 0);
    all("#players li").forEach((player, seat) => player.classList.toggle("due", seat === due));
    all("#players .standing").forEach((words, seat) => (words.textContent = standings[seat]));
    for (const list of all("#position [data-holds]")) {
      const held = this.game.holes.filter((_, hole) => position[hole] === list.dataset.holds);
      list.textContent = held.map(({ name }) => name).join(" ");
    }
    const where = line ? [`Side line ${line}`] : [];
    return [turn ?? "The start", ...where, ...remarks, byId("headline").textContent].join(". ");
  }

  drawList() {
    const list = byId("turns");
    for (const old of all("[aria-current]", list)) {
      old.removeAttribute("aria-current");
      old.tabIndex = -1;
    }
    const [link] = all(`[data-moment="${this.now}"]`, list);
    link.setAttribute("aria-current", "step");
    link.tabIndex = 0;
    if (list.contains(document.activeElement)) link.focus({ preventScroll: true });
    const below = link.getBoundingClientRect().top - list.getBoundingClientRect().top;
    if (below < 0 || below > list.clientHeight - 2 * link.offsetHeight)
      list.scrollTop += below - list.clientHeight / 2;
  }

  /** Returns what a screen reader should say. @param {boolean} isPlayed */
  draw(isPlayed) {
    const { moments, last, faulty } = this.game;
    const { position, path, previous } = moments[this.now];
    const isLast = this.now === last;
    if (isPlayed && previous !== null) this.board.play(moments[previous].position, position, path);
    else this.board.show(position, path);
    this.board.mark("faulty", isLast ? faulty : []);
    byId("view").classList.toggle("at-last", isLast);
    this.picker?.reset(isLast);
    const ends = {
      "to-start": this.now === 0,
      back: this.now === 0,
      forward: this.next() === undefined,
      "to-end": isLast,
    };
    for (const [id, isEnd] of Object.entries(ends))
      byId(id).setAttribute("aria-disabled", `${isEnd}`);
    this.drawForks();
    this.drawList();
    // The chart follows the game itself, so in a side line it stays where the line left the game.
    let turns = this.now;
    while (moments[turns].line) turns = moments[turns].previous ?? 0;
    this.chart?.show(turns);
    return this.drawWords();
  }

  /** Staying at the same moment keeps a chosen move. @param {number | null | undefined} index */
  go(index, isPlayed = true) {
    if (typeof index !== "number" || index === this.now) return;
    this.now = index;
    speak(this.draw(isPlayed));
    this.onGo();
  }
}
