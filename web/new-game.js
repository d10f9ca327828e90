// The form that starts a game. The library sets up the game at each change, and says who plays under which rules.

const LEVELS = ["1: for a beginner", "2: easy", "3: fair", "4: strong", "5: the strongest"];

const levelOptions = () => LEVELS.map((words, index) => new Option(words, `${index + 1}`));

/** @param {string} colour */
const marble = (colour) => {
  const made = element("span", colour, { className: "marble", ariaHidden: "true" });
  made.dataset.holds = colour;
  return made;
};

class NewGameForm {
  /** @param {NewState} state */
  constructor(state) {
    byId("view").append(template("new-screen"));
    this.form = /** @type {HTMLFormElement} */ (byId("settings"));
    /** What has been chosen, by the name of its field. It keeps a name whose seat is gone for a while. */
    this.chosen = state.form ??= { mode: "link", table: "2", preset: "standard", level: "2" };
    /** The rulings that differ from the preset's. */
    this.rulings = state.rulings ??= {};
    /** A colour of each player. @type {string[]} */
    this.colours = [];

    const presets = catalogue.presets.map(({ name, meaning }) =>
      name === "standard"
        ? new Option("standard: the usual game", name)
        : new Option(`${name}: ${meaning}`, name),
    );
    this.control("preset").append(...presets);
    this.control("level").append(...levelOptions());
    for (const { name, question, values } of catalogue.rulings) {
      const options = values.map(([word, meaning]) => new Option(sentence(meaning), word));
      const select = element("select", options, { name: `ruling-${name}` });
      byId("rulings").append(element("label", [sentence(question), select]));
    }
    this.form.oninput = ({ target }) => this.onInput(/** @type {HTMLInputElement} */ (target));
    this.form.onsubmit = (event) => (event.preventDefault(), void this.start());
  }

  /** @param {string} name */
  control(name) {
    return /** @type {HTMLSelectElement} */ (this.form.elements.namedItem(name));
  }

  /** @param {HTMLInputElement} changed */
  onInput({ name, value, type, checked }) {
    if (name === "preset") for (const ruling in this.rulings) delete this.rulings[ruling];
    if (name.startsWith("ruling-")) this.rulings[name.slice("ruling-".length)] = value;
    else this.chosen[name] = type === "checkbox" && !checked ? "" : value;
    remember();
    // Drawing the seats again would take the caret from a name.
    if (!name.startsWith("name-")) this.refresh();
  }

  /** @param {string} colour */
  isComputer(colour) {
    const usual = colour !== this.colours[0];
    return this.chosen.mode === "computer" && Boolean(this.chosen[`computer-${colour}`] ?? usual);
  }

  /** The choice of a field whose values are colours, if that colour plays. @param {string} name */
  colourIn(name) {
    return this.colours.find((colour) => colour === this.chosen[name]);
  }

  /** The settings that decide who plays, and under which rules. */
  table() {
    const [players, extra] = this.chosen.table.split(" ");
    const needed = all(`option[value="${this.chosen.table}"]`, this.control("table"))[0].dataset
      .rules;
    const rulings = Object.entries(this.rulings).map((ruling) => ruling.join("="));
    return {
      players: Number(players),
      sets: Number(extra) || 1,
      teams: extra === "teams",
      rules: [this.chosen.preset, needed ?? [], rulings].flat().join(" "),
      seats: this.chosen.seats?.trim() || null,
      level: this.chosen.level,
      seed: randomNumber(),
    };
  }

  /** @param {Player} player */
  seat({ colours, name }) {
    const [colour] = colours;
    const input = element("input", "", {
      name: `name-${colour}`,
      placeholder: `${name}'s name`,
      ariaLabel: `${name}'s name`,
      autocomplete: "off",
    });
    const row = element("div", [...[...colours].map(marble), input], { className: "joined" });
    /** @param {string} words @param {Partial<HTMLInputElement>} properties */
    const addChoice = (words, properties) =>
      row.append(
        element("label", [element("input", "", properties), words], { className: "check" }),
      );
    if (this.chosen.mode === "link") {
      const checked = colour === (this.colourIn("own") ?? this.colours[0]);
      addChoice("Me", {
        type: "radio",
        name: "own",
        value: colour,
        checked,
        ariaLabel: `I play ${name}`,
      });
    } else if (this.chosen.mode === "computer") {
      const ariaLabel = `The computer plays ${name}`;
      addChoice("Computer", {
        type: "checkbox",
        name: `computer-${colour}`,
        checked: this.isComputer(colour),
        ariaLabel,
      });
    }
    input.value = this.chosen[input.name] ?? "";
    return row;
  }

  /** @param {unknown} cause */
  refuse(cause) {
    if (!(cause instanceof Refusal)) throw cause;
    const help = element("p", sentence(cause.help ?? ""), { className: "help" });
    byId("refusal").replaceChildren(sentence(cause.message), help);
  }

  restore() {
    for (const name of ["mode", "table", "preset", "level", "seats"])
      this.control(name).value = this.chosen[name] ?? "";
    for (const [name, value] of Object.entries(this.rulings))
      this.control(`ruling-${name}`).value = value;
    return this.refresh();
  }

  async refresh() {
    byId("level-choice").hidden = this.chosen.mode !== "computer";
    const game = await library.ask("start", this.table()).catch((cause) => this.refuse(cause));
    if (!game) return;
    byId("refusal").replaceChildren();
    this.colours = game.players.map(({ colours }) => colours[0]);
    const focused = all("#seats :focus")[0]?.ariaLabel;
    byId("seats").replaceChildren(...game.players.map((player) => this.seat(player)));
    all("#seats input")
      .find(({ ariaLabel }) => ariaLabel === focused)
      ?.focus();
    const firsts = game.players.map(({ colours, name }) => new Option(name, colours[0]));
    this.control("first").replaceChildren(...firsts, new Option("Toss a coin", "random"));
    this.control("first").value = this.first();
    catalogue.rulings.forEach(
      ({ name }, at) => (this.control(`ruling-${name}`).value = game.values[at]),
    );
    fillList(byId("sentences"), game.sentences);
  }

  first() {
    return this.chosen.first === "random" ? "random" : (this.colourIn("first") ?? this.colours[0]);
  }

  async start() {
    await this.refresh();
    const byLink = this.chosen.mode === "link";
    /** @param {string} colour */
    const nameOf = (colour) =>
      this.chosen[`name-${colour}`]?.trim() || (this.isComputer(colour) ? "Computer" : "");
    const settings = {
      ...this.table(),
      names: this.colours.filter(nameOf).map((colour) => `${colour}=${nameOf(colour)}`),
      computer: this.colours.filter((colour) => this.isComputer(colour)),
      first: this.first(),
      id: randomId(),
    };
    const game = await library.ask("start", settings).catch((cause) => this.refuse(cause));
    if (!game) return;
    const own = byLink ? (this.colourIn("own") ?? this.colours[0]) : null;
    await openScreen({ screen: "play", game: newSavedGame(game.record, byLink, own) }, true);
  }
}
