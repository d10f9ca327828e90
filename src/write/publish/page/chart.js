// The review's chart, which follows the board and moves it.

/** In pixels: how near a mark a tap counts as on it, and how far a pointer goes before it drags. */
const [SNAP_DISTANCE, DRAG_DISTANCE] = [22, 10];

class ReviewChart {
  /** @param {ChartData} data @param {number} last @param {(turns: number) => void} onChoose */
  constructor(data, last, onChoose) {
    this.data = data;
    this.last = last;
    this.svg = /** @type {SVGSVGElement} */ (document.querySelector("#chart"));
    // A finger that comes down may mean to scroll, so only a tap or a sideways drag counts.
    let [downAt, isDragging] = [0, false];
    this.svg.onpointerdown = (event) => ([downAt, isDragging] = [event.clientX, false]);
    this.svg.onpointermove = (event) => {
      if (!event.buttons) return;
      isDragging ||= Math.abs(event.clientX - downAt) > DRAG_DISTANCE;
      if (isDragging) onChoose(this.turnsAt(event));
    };
    this.svg.onclick = (event) => {
      if (!isDragging) onChoose(this.markNear(event) ?? this.turnsAt(event));
    };
  }

  /** @param {MouseEvent} event */
  turnsAt(event) {
    const share = (pointIn(this.svg, event).x - this.data.left) / this.data.width;
    return Math.round(Math.min(1, Math.max(0, share)) * this.last);
  }

  /** @param {MouseEvent} event @returns {number | undefined} */
  markNear({ clientX, clientY }) {
    const marks = all("[data-turns]", this.svg).map((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      const away = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
      return { turns: Number(mark.dataset.turns), away };
    });
    const near = marks.filter(({ away }) => away < SNAP_DISTANCE);
    return near.sort((a, b) => a.away - b.away)[0]?.turns;
  }

  /** @param {number} turns */
  show(turns) {
    const { left, width, toGo } = this.data;
    const x = left + (width * turns) / Math.max(1, this.last);
    byId("cursor").setAttribute("transform", `translate(${x})`);
    all("#to-go b").forEach((figure, side) => (figure.textContent = toGo[side][turns]));
  }
}
