// The board: its pieces, its marks, and a move's arrows and animation.

const EMPTY = ".";

/** @param {string} holds */
const isPiece = (holds) => /[A-Z]/.test(holds);

/** Where a pointer is, in the coordinates of a drawing. @param {SVGGraphicsElement} drawing @param {MouseEvent} event */
const pointIn = (drawing, { clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM()?.inverse());

class Board {
  /** @param {Hole[]} holes */
  constructor(holes) {
    this.holes = holes;
    this.svg = byId("board");
    this.star = /** @type {SVGGElement} */ (this.svg.querySelector("#star"));
    this.cells = all(".hole", this.svg);
    /** @type {number[]} */
    this.offered = [];
    /** @type {((hole: number) => void) | undefined} */
    this.onTap = undefined;
    this.animation = 0;
    /** When the moving piece comes to rest, by `performance.now`. */
    this.restsAt = 0;
    this.mover = /** @type {HTMLElement} */ (this.cells[0].cloneNode(true));
    this.mover.id = "mover";
    this.mover.style.display = "none";
    this.star.append(this.mover);
    this.svg.onclick = (event) => {
      const hole = this.tapped(event);
      if (hole !== undefined) this.onTap?.(hole);
    };
    this.svg.onkeydown = (event) => {
      const hole = this.cells.findIndex((cell) => cell === event.target);
      if (hole < 0 || (event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      this.onTap?.(hole);
    };
  }

  /** A finger is wider than a hole, so a near miss counts. @param {MouseEvent} event @returns {number | undefined} */
  tapped(event) {
    const exact = this.offered.find((hole) => event.composedPath().includes(this.cells[hole]));
    const point = pointIn(this.star, event);
    /** @param {number} hole */
    const away = (hole) => Math.hypot(this.holes[hole].x - point.x, this.holes[hole].y - point.y);
    const near = this.offered.filter((hole) => away(hole) < 44);
    return exact ?? near.sort((a, b) => away(a) - away(b))[0];
  }

  /** Moves the focus to the first target, or else to a piece, if it is on the board or `isDue` there. */
  focusTarget(isDue = false) {
    if (!isDue && !this.svg.contains(document.activeElement)) return;
    const [first] = [...all(".target", this.svg), ...all(".chosen[role], .movable", this.svg)];
    first?.focus({ preventScroll: true });
  }

  turn() {
    const degrees = parseInt(this.svg.style.getPropertyValue("--turn"), 10);
    this.svg.style.setProperty("--turn", `${degrees + 60}deg`);
  }

  /** @param {HTMLElement} cell @param {string} holds */
  fill(cell, holds) {
    cell.dataset.holds = holds;
    cell.classList.toggle("piece", isPiece(holds));
    all(".letter", cell)[0].textContent = isPiece(holds) && holds !== "X" ? holds : "";
  }

  /** @param {string} name @param {number[]} holes */
  mark(name, holes) {
    this.cells.forEach((cell, hole) => cell.classList.toggle(name, holes.includes(hole)));
  }

  /** Makes buttons of the holes that `labels` has words for. @param {Map<number, string>} labels */
  offer(labels) {
    this.offered = [...labels.keys()];
    this.cells.forEach((cell, hole) => {
      const label = labels.get(hole);
      const attributes = { role: "button", tabindex: "0", "aria-label": label ?? "" };
      for (const [name, value] of Object.entries(attributes)) {
        if (label) cell.setAttribute(name, value);
        else cell.removeAttribute(name);
      }
      cell.setAttribute("aria-hidden", `${!label}`);
    });
  }

  /** @param {string} position @param {number[]} path */
  show(position, path) {
    cancelAnimationFrame(this.animation);
    this.mover.style.display = "none";
    this.cells.forEach((cell, hole) => this.fill(cell, position[hole]));
    this.mark("ringed", path);
    all("#trail", this.svg)[0].innerHTML = path
      .slice(1)
      .map((_, leg) => this.arrow(path, leg))
      .join("");
  }

  /**
   * Carries a piece along its path from the hole at `first`, and ends as `show` would.
   * @param {string} before @param {string} after @param {number[]} path
   */
  play(before, after, path, first = 0) {
    if (path.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      return this.show(after, path);
    }
    const legs = path.length - 1;
    const pace = Math.min(280, 2000 / (legs - first));
    const position = [...before];
    this.fill(this.mover, position[path[first]]);
    position[path[first]] = EMPTY;
    const start = performance.now();
    this.restsAt = start + pace * (legs - first);
    let drawn = first;
    /** @param {number} now */
    const step = (now) => {
      const progress = first + Math.max(0, now - start) / pace;
      const leg = Math.floor(progress);
      if (leg >= legs) return this.show(after, path);
      for (; drawn < leg; drawn++) {
        const passed = this.between(path[drawn], path[drawn + 1]);
        passed.filter((hole) => after[hole] === EMPTY).forEach((hole) => (position[hole] = EMPTY));
        this.show(position.join(""), path.slice(0, drawn + 2));
      }
      this.carry(path, leg, (1 - Math.cos(Math.PI * (progress - leg))) / 2);
      this.animation = requestAnimationFrame(step);
    };
    this.show(position.join(""), path.slice(0, first + 1));
    all(".name", this.mover)[0].textContent = "";
    step(start);
  }

  /** @param {number[]} path @param {number} leg @param {number} share */
  carry(path, leg, share) {
    const { from, length, angle, rise } = this.arc(path, leg);
    const [along, aside] = [length * share, -2 * rise * share * (1 - share)];
    const x = from.x + along * Math.cos(angle) - aside * Math.sin(angle);
    const y = from.y + along * Math.sin(angle) + aside * Math.cos(angle);
    this.mover.setAttribute(
      "transform",
      `translate(${x} ${y}) scale(${1 + Math.abs(aside) / 120})`,
    );
    this.mover.style.display = "";
  }

  /** @param {number} one @param {number} other */
  between(one, other) {
    /** @param {Hole} a @param {Hole} b */
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    const [from, to] = [this.holes[one], this.holes[other]];
    /** @param {Hole} hole */
    const detour = (hole) => apart(from, hole) + apart(hole, to) - apart(from, to);
    return [...this.holes.keys()].filter((hole) => detour(this.holes[hole]) < 1);
  }

  /**
   * A step is straight; a hop arcs on the side away from the hops before and after it.
   * @param {number[]} path @param {number} leg
   */
  arc(path, leg) {
    const [from, to] = [this.holes[path[leg]], this.holes[path[leg + 1]]];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const near = path.slice(Math.max(0, leg - 1), leg + 3).map((hole) => this.holes[hole]);
    const crowd = near.reduce((sum, { x, y }) => sum + dx * (y - from.y) - dy * (x - from.x), 100);
    const length = Math.hypot(dx, dy);
    return {
      from,
      length,
      angle: Math.atan2(dy, dx),
      rise: length < 60 ? 0 : 48 * Math.sign(crowd),
    };
  }

  /** @param {number[]} path @param {number} leg */
  arrow(path, leg) {
    const { from, length, angle, rise } = this.arc(path, leg);
    const slope = Math.atan2(rise, length / 2);
    const [cos, sin, clear] = [Math.cos(slope), Math.sin(slope), rise ? 19 : 14];
    const [tip, lift, degrees] = [length - clear * cos, -clear * sin, 180 / Math.PI];
    const shaft = `M${clear * cos} ${lift}Q${length / 2} ${-rise} ${tip - 9 * cos} ${lift - 9 * sin}`;
    /** @param {string} colour @param {number} extra */
    const shape = (colour, extra) => `<g stroke="${colour}" stroke-linecap="round">
      <path d="${shaft}" fill="none" stroke-width="${4 + extra}"/>
      <path d="M0 0L-13 -6.5V6.5Z" fill="${colour}" stroke-width="${extra}"
        transform="translate(${tip} ${lift}) rotate(${slope * degrees})"/></g>`;
    return `<g transform="translate(${from.x} ${from.y}) rotate(${angle * degrees})">
      ${shape("#fff", 4)}${shape("#26221c", 0)}</g>`;
  }
}
