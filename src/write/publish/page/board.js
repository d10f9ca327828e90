// The board. A position is a string with a character for each hole, and a hole is its index there.

const EMPTY = ".";
const byId = (id) => document.getElementById(id);
const isPiece = (holds) => /[A-Z]/.test(holds);

class Board {
  constructor(holes, onTap) {
    this.holes = holes;
    this.svg = byId("board");
    this.cells = [...this.svg.querySelectorAll(".hole")];
    this.offered = [];
    this.mover = this.cells[0].cloneNode(true);
    this.mover.id = "mover";
    this.mover.style.display = "none";
    byId("star").append(this.mover);
    this.svg.addEventListener("click", (event) => {
      const hole = this.tapped(event);
      if (hole !== undefined) onTap(hole);
    });
    this.svg.addEventListener("keydown", (event) => {
      const hole = this.cells.indexOf(event.target);
      if (hole < 0 || (event.key !== "Enter" && event.key !== " ")) return;
      event.preventDefault();
      onTap(hole);
      this.svg.querySelector(".target")?.focus();
    });
  }

  // A finger is wider than a hole, so a near miss counts.
  tapped(event) {
    const exact = this.cells.indexOf(event.target.closest(".hole"));
    if (this.offered.includes(exact)) return exact;
    const touch = new DOMPoint(event.clientX, event.clientY);
    const point = touch.matrixTransform(byId("star").getScreenCTM().inverse());
    const away = (hole) => Math.hypot(this.holes[hole].x - point.x, this.holes[hole].y - point.y);
    return this.offered.filter((hole) => away(hole) < 44).sort((a, b) => away(a) - away(b))[0];
  }

  turn() {
    const degrees = parseInt(this.svg.style.getPropertyValue("--turn"), 10);
    this.svg.style.setProperty("--turn", `${degrees + 60}deg`);
  }

  fill(cell, holds) {
    cell.dataset.holds = holds;
    cell.classList.toggle("piece", isPiece(holds));
    cell.querySelector(".letter").textContent = isPiece(holds) && holds !== "X" ? holds : "";
  }

  mark(name, holes) {
    this.cells.forEach((cell, hole) => cell.classList.toggle(name, holes.includes(hole)));
  }

  // Makes buttons of the holes that `labels` has words for.
  offer(labels) {
    this.offered = [...labels.keys()];
    this.cells.forEach((cell, hole) => {
      const label = labels.get(hole);
      for (const [name, value] of [
        ["role", "button"],
        ["tabindex", 0],
        ["aria-label", label],
      ]) {
        if (label) cell.setAttribute(name, value);
        else cell.removeAttribute(name);
      }
      cell.setAttribute("aria-hidden", !label);
    });
  }

  show(position, path) {
    cancelAnimationFrame(this.animation);
    this.mover.style.display = "none";
    this.cells.forEach((cell, hole) => this.fill(cell, position[hole]));
    this.mark("ringed", path);
    byId("trail").innerHTML = path
      .slice(1)
      .map((_, leg) => this.arrow(path, leg))
      .join("");
  }

  // Carries a piece along its path from the hole at `first`, and ends as `show` would.
  play(before, after, path, first = 0) {
    if (path.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      return this.show(after, path);
    }
    const legs = path.length - 1;
    const pace = Math.min(280, 2000 / (legs - first));
    const position = [...before];
    this.fill(this.mover, position[path[first]]);
    position[path[first]] = EMPTY;
    let [start, drawn] = [performance.now(), first];
    const step = (now) => {
      const progress = first + Math.max(0, now - start) / pace;
      const leg = Math.floor(progress);
      if (leg >= legs) return this.show(after, path);
      for (; drawn < leg; drawn++) {
        const passed = this.between(path[drawn], path[drawn + 1]);
        passed.filter((hole) => after[hole] === EMPTY).forEach((hole) => (position[hole] = EMPTY));
        this.show(position, path.slice(0, drawn + 2));
      }
      this.carry(path, leg, (1 - Math.cos(Math.PI * (progress - leg))) / 2);
      this.animation = requestAnimationFrame(step);
    };
    this.show(position, path.slice(0, first + 1));
    this.mover.querySelector(".name").textContent = "";
    step(start);
  }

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

  between(one, other) {
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    const [from, to] = [this.holes[one], this.holes[other]];
    const detour = (hole) => apart(from, hole) + apart(hole, to) - apart(from, to);
    return [...this.holes.keys()].filter((hole) => detour(this.holes[hole]) < 1);
  }

  // A step is straight; a hop arcs on the side away from the hops before and after it.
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

  arrow(path, leg) {
    const { from, length, angle, rise } = this.arc(path, leg);
    const slope = Math.atan2(rise, length / 2);
    const [cos, sin, clear] = [Math.cos(slope), Math.sin(slope), rise ? 19 : 14];
    const [tip, lift, degrees] = [length - clear * cos, -clear * sin, 180 / Math.PI];
    const shaft = `M${clear * cos} ${lift}Q${length / 2} ${-rise} ${tip - 9 * cos} ${lift - 9 * sin}`;
    const shape = (colour, extra) => `<g stroke="${colour}" stroke-linecap="round">
      <path d="${shaft}" fill="none" stroke-width="${4 + extra}"/>
      <path d="M0 0L-13 -6.5V6.5Z" fill="${colour}" stroke-width="${extra}"
        transform="translate(${tip} ${lift}) rotate(${slope * degrees})"/></g>`;
    return `<g transform="translate(${from.x} ${from.y}) rotate(${angle * degrees})">
      ${shape("#fff", 4)}${shape("#26221c", 0)}</g>`;
  }
}
