// Playing a game: by link, at one screen, against the computer, or only to try moves out.

/** In milliseconds: the rest between a move's end and the computer's answer. */
const COMPUTER_PAUSE = 250;
/** The values of a game's `own` that are no colour. */
const [EVERYONE, NOBODY] = ["*", "-"];

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/**
 * Makes a change to the game, saves it and draws it. With no change it only draws.
 * @param {PlayState} state
 * @param {string | Record<string, string>} [change]
 * @param {{ isPlayed?: boolean, mover?: string }} options `mover` is the colour of a person who moves.
 */
async function drawPlay(state, change, { isPlayed = true, mover } = {}) {
  stopWork();
  if (change) dismissNotices();
  const latest = latestVersion(state.game);
  if (change && latest.record !== state.game.record) {
    notify("The game has gone on in another tab, so that was not done. This is how it stands.");
    change = mover = undefined;
  }
  const own = latest.own ?? (latest.byLink ? mover : null) ?? null;
  const seat = latest.byLink ? (own ?? "") : null;
  const live = await library.ask("play", { ...textInput(latest.record), change, seat });
  if (change) state.moment = undefined;
  const game = change ? changedGame(latest, { record: live.record, own }) : latest;
  new PlayScreen(Object.assign(state, { game }), live).draw(isPlayed);
}

class PlayScreen {
  /** @param {PlayState} state @param {LiveGame} live */
  constructor(state, live) {
    this.state = state;
    this.live = live;
    this.input = textInput(live.record);
    this.link = BASE + live.fragment;
    this.canMove = live.due !== null && !live.isComputersTurn && this.plays(live.due);
  }

  /** Whether the people at this screen move these colours. @param {string} colours */
  plays(colours) {
    const { byLink, own } = this.state.game;
    return (
      !byLink ||
      own === null ||
      own === EVERYONE ||
      this.playerOf(colours[0]) === this.playerOf(own)
    );
  }

  /** @param {string | null | undefined} colour */
  playerOf(colour) {
    return this.live.players.find(({ colours }) => colour && colours.includes(colour));
  }

  /** @param {boolean} isPlayed */
  draw(isPlayed) {
    const { state, live } = this;
    const focused = all("#view :focus-visible:not(h1)")[0];
    const chosenByKeys = focused?.closest("#board, #answer");
    showView(live.view, [template("play-panel")]);
    if (!this.canMove) all("#every-move")[0]?.remove();
    /** @type {TurnHandler} */
    const handler = {
      verb: "play this turn",
      onChange(text) {
        const textContent = text.endsWith("resign") ? "Resign" : "Play";
        Object.assign(byId("confirm"), { textContent, hidden: !text });
      },
      onChosen: () => this.onChosen(viewer),
    };
    const viewer = startViewer(live.view, state, this.canMove ? handler : null, () =>
      this.drawPrompt(viewer),
    );
    this.drawButtons(viewer);
    speak([viewer.draw(isPlayed), ...live.notes].join(". "));
    this.drawPrompt(viewer);
    if (!state.isTrial) this.save();
    const review = hasRace(live.view) && (!state.game.byLink || live.due === null);
    addTools(this.input, viewer, { review, otherRules: true });
    if (!state.isTrial) this.addLinkPanel();
    remember(state.isTrial ? "" : live.fragment);
    onstorage = () => latestVersion(state.game) === state.game || drawPlay(state);
    this.restoreFocus(viewer, focused?.id, Boolean(chosenByKeys));
    if (live.isComputersTurn) this.playForComputer(viewer);
  }

  save() {
    const { view, headline } = this.live;
    const isDue = this.canMove && this.state.game.byLink;
    saveGame(Object.assign(this.state.game, { title: view.title, headline, isDue }));
  }

  /** Whoever plays by keyboard goes on from the next thing to do. @param {GameViewer} viewer @param {string | undefined} id @param {boolean} wasPlaying */
  restoreFocus(viewer, id, wasPlaying) {
    const shown = all("#view button, #view select").filter((one) => one.offsetParent);
    const same = shown.find((one) => id && one.id === id);
    const chief = shown.find((one) => one.matches("#answer .chief"));
    if (same) same.focus({ preventScroll: true });
    else if (wasPlaying && viewer.picker?.pieces().length) viewer.board.focusTarget(true);
    else if (wasPlaying) (chief ?? byId("answer-title")).focus({ preventScroll: true });
  }

  /** A move is played at once, unless there is more to choose or it is no move at all. @param {GameViewer} viewer */
  onChosen(viewer) {
    const { picker } = viewer;
    if (picker?.draft?.path.length && picker.routes().length < 2) this.playDraft(viewer);
    else byId("confirm").focus({ preventScroll: true });
  }

  /** @param {GameViewer} viewer */
  async playDraft({ picker, board }) {
    const turn = picker?.draft?.text;
    if (!picker || !turn) return;
    const drawing = drawings;
    // A chain of captures has been shown hop by hop, and any other move is shown again whole.
    const isPlayed = board.restsAt > performance.now() && !picker.answer.hops;
    if (picker.answer.hops) await pause(board.restsAt - performance.now());
    if (drawing !== drawings || picker.draft?.text !== turn) return;
    await drawPlay(this.state, { turn }, { isPlayed, mover: this.live.due?.[0] });
  }

  /** @param {GameViewer} viewer */
  async playForComputer({ board }) {
    const drawing = drawings;
    const { turn } = await searcher.ask("search", { ...this.input, hint: false });
    await pause(Math.max(0, board.restsAt - performance.now()) + COMPUTER_PAUSE);
    if (drawing === drawings) await drawPlay(this.state, { "computer-turn": turn });
  }

  /** @param {GameViewer} viewer */
  async hint(viewer) {
    searcher.cancel();
    byId("prompt").textContent = "Looking for a good move…";
    const { turn, path } = await searcher.ask("search", { ...this.input, hint: true });
    if (viewer.now !== viewer.game.last) return;
    viewer.picker?.reset(true);
    viewer.board.show(viewer.game.moments[viewer.now].position, path);
    speak((byId("prompt").textContent = `Hint: ${turn}`));
  }

  async share() {
    try {
      await navigator.share({ title: this.live.view.title, url: this.link });
    } catch (cause) {
      const isCancelled = cause instanceof DOMException && cause.name === "AbortError";
      if (!isCancelled)
        notify("This browser could not share the link.", { help: "Copy it instead." });
    }
  }

  async undo() {
    await drawPlay(this.state, "undo", { isPlayed: false });
    if (this.state.game.byLink)
      notify(
        "If you have sent the link with that turn, tell the others: your next link will give them a warning.",
      );
  }

  /** @param {GameViewer} viewer */
  drawButtons(viewer) {
    const { live, state } = this;
    const { byLink } = state.game;
    const isOver = live.due === null;
    const isLastMover = live.lastPerson !== null && this.plays(live.lastPerson);
    const mustSend =
      byLink &&
      !live.isComputersTurn &&
      (!this.canMove || (isLastMover && state.game.own !== null));
    const canShare = "share" in navigator && location.protocol !== "file:";
    const actions = {
      share: mustSend && canShare && (() => this.share()),
      "copy-link": mustSend && (() => copyText(field("link"), byId("copy-link"))),
      "review-result":
        isOver &&
        !state.isTrial &&
        hasRace(live.view) &&
        (() => openScreen({ screen: "review", input: this.input })),
      hint: this.canMove && !byLink && (() => this.hint(viewer)),
      undo: isLastMover && (!byLink || state.game.own !== null) && (() => this.undo()),
      "end-trial": state.isTrial && goBack,
      "try-here": () => tryOut(this.input, viewer),
    };
    offerButtons(actions);
    byId("copy-link").classList.toggle("chief", !canShare);
    byId("review-result").classList.toggle("chief", !byLink);
    byId("confirm").onclick = () => this.playDraft(viewer);
  }

  /** The picker writes the prompt while a turn can be chosen. @param {GameViewer} viewer */
  drawPrompt(viewer) {
    const { live, state } = this;
    const due = this.playerOf(live.due?.[0])?.name;
    let [title, prompt] = [`Your move, ${due}`, ""];
    if (live.due === null) {
      const mustSend = state.game.byLink && !byId("undo").hidden;
      title = mustSend ? "Game over: send the link" : "The game is over";
      prompt = `${sentence(live.headline)}.`;
    } else if (live.isComputersTurn) {
      [title, prompt] = [`${due} is thinking…`, `The computer plays at level ${live.level}.`];
    } else if (!this.canMove) {
      const mustSend = live.lastPerson === null || this.plays(live.lastPerson);
      title = mustSend ? `Send the link to ${due}` : `Waiting for ${due}`;
      prompt = "The answer comes as a link: just open it.";
    }
    byId("answer-title").textContent = state.isTrial
      ? `Trying moves${due ? `: ${due}` : ""}`
      : title;
    if (viewer.now !== viewer.game.last) prompt = "The board shows another moment of the game.";
    else if (live.notes.length) prompt = live.notes.map((note) => `${sentence(note)}.`).join(" ");
    if (prompt) byId("prompt").textContent = prompt;
  }

  addLinkPanel() {
    const { live, state } = this;
    byId("about").before(template("link-panel"));
    const [link, own, level] = ["link", "own", "level"].map(field);
    link.value = this.link;
    link.onclick = () => link.select();
    byId("copy-again").onclick = () => copyText(link, byId("copy-again"));
    byId("local-link").hidden = location.protocol !== "file:";

    byId("own-choice").hidden = !state.game.byLink;
    const players = live.players.map(({ colours, name }) => new Option(name, colours[0]));
    if (state.game.own === null) players.unshift(new Option("Whoever I first move for", ""));
    own.append(
      ...players,
      new Option("Everyone", EVERYONE),
      new Option("Nobody: I only watch", NOBODY),
    );
    own.value = this.playerOf(state.game.own)?.colours[0] ?? state.game.own ?? "";
    own.onchange = () => {
      state.game = changedGame(latestVersion(state.game), { own: own.value || null });
      drawPlay(state, undefined, { isPlayed: false });
    };

    byId("level-choice").hidden = live.level === null;
    level.append(...levelOptions());
    level.value = live.level ?? "";
    level.onchange = () => drawPlay(state, { level: level.value }, { isPlayed: false });
  }
}
