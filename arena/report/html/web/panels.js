// The viewer's panels: each seat's turn details, the timeline charts and the largest evaluation changes.

const MAX_SEAT_NAME_LENGTH = 60;

/**
 * @param {string} heading
 * @param {string | null | undefined} text if empty or missing, no elements are returned
 */
function createTextSection(heading, text, className = '') {
  if (!text) return [];
  const children = className === 'orders' ? text.split(/(?<=;)/).map((order) => createElement('span', '', order)) : [text];
  return [createElement('h3', '', heading), createElement('pre', className, ...children)];
}

/** A scrollable element that keeps the user's scroll position when its content changes, even across shorter content. */
class ScrollPane {
  /**
   * @param {HTMLElement} element
   * @param {string} label the ARIA label
   */
  constructor(element, label) {
    this.element = Object.assign(element, { tabIndex: 0, role: 'region', ariaLabel: label });
    element.classList.add('scroll-pane');
    // Infinity if the user scrolled to the end.
    this.requestedScrollTop = 0;
    this.appliedScrollTop = 0;
  }

  /** @param {(Node | string)[]} children */
  setContent(children) {
    const { element } = this;
    if (element.scrollTop !== this.appliedScrollTop) {
      const isAtEnd = element.scrollTop > 0 && element.scrollTop + element.clientHeight >= element.scrollHeight - 1;
      this.requestedScrollTop = isAtEnd ? Infinity : element.scrollTop;
    }
    element.replaceChildren(...children);
    element.scrollTop = Math.min(this.requestedScrollTop, element.scrollHeight);
    this.appliedScrollTop = element.scrollTop;
  }
}

/** One seat's details. Its layout is the same on every turn, so that standard error stays in one position. */
class SeatPanel {
  /**
   * @param {Replay} replay
   * @param {number} seat
   */
  constructor(replay, seat) {
    this.replay = replay;
    this.seat = seat;
    const name = shortenLabels(replay.names, MAX_SEAT_NAME_LENGTH)[seat];
    const title = createElement('h2', '', `${SEAT_SHAPES[seat]} ${name}`, createElement('span', 'muted', ` \u00b7 seat ${seat}`));
    title.title = replay.names[seat];
    title.style.color = ORDER_COLORS[seat];
    this.metrics = createElement('div', 'metrics');
    this.responsePane = new ScrollPane(createElement('div', 'response'), `Response of seat ${seat}`);
    this.stderrPane = new ScrollPane(createElement('pre', 'stderr'), `Standard error of seat ${seat}`);
    this.element = createElement('section', 'card stack seat', title, this.metrics, this.responsePane.element);
    this.element.style.borderTopColor = PALETTE[seat];
    if (replay.turns.some((replies) => replies[seat].stderr)) {
      this.element.append(createElement('h3', '', 'Standard error'), this.stderrPane.element);
    }
  }

  /** @param {number} index of the position */
  showPosition(index) {
    const { replay, seat } = this;
    const position = replay.positions[index];
    const reply = replay.turns.at(index)?.[seat];
    const metrics = {
      tiles: position.tileCounts[seat],
      robots: position.robotCounts[seat],
      matter: position.matter[seat],
      ms: reply?.timeMs ? reply.timeMs.toFixed(reply.timeMs < 1 ? 2 : 1) : '\u2013',
    };
    this.metrics.replaceChildren(
      ...Object.entries(metrics).map(([name, value]) => createElement('span', '', createElement('b', '', String(value)), ` ${name}`)));
    this.responsePane.setContent([
      ...createTextSection('Message', reply?.message),
      ...createTextSection('Response', reply && (reply.response === '' ? '(an empty line)' : reply.response ?? '(none)'), 'orders'),
      ...createTextSection('@turf would play',
        replay.evaluationChanges.find((change) => change.turn === index + 1)?.suggestions[seat].response, 'orders'),
      ...createTextSection('Skipped', reply?.skipped.map(({ order, reason }) => `${order}: ${reason}`).join('\n'), 'warning'),
    ]);
    this.stderrPane.setContent([reply?.stderr ?? '']);
  }
}

/**
 * @param {Replay} replay
 * @param {number} index of the position
 * @param {number} tile
 */
function describeTile(replay, index, tile) {
  const { scrap, owners, robots, recyclers } = replay.positions[index];
  const properties = [scrap[tile] > 0 ? `${scrap[tile]} scrap` : 'grass'];
  if (owners[tile] >= 0) properties.push(`owned by ${SEAT_SHAPES[owners[tile]]} seat ${owners[tile]}`);
  if (robots[tile] > 0) properties.push(robots[tile] === 1 ? '1 robot' : `${robots[tile]} robots`);
  if (recyclers.includes(tile)) properties.push('a recycler');
  return `(${tile % replay.width}, ${Math.floor(tile / replay.width)}): ${properties.join(', ')}`;
}

/** A line chart over all turns. It is rendered once; a turn change only moves the cursor element. */
class Timeline {
  /**
   * @param {string} title
   * @param {{name: string, values: number[]}[]} series with a value for each position
   * @param {object} y Chart.js scale options
   * @param {(turn: number) => void} onSelectTurn
   */
  constructor(title, series, y, onSelectTurn) {
    this.cursor = createElement('div', 'cursor');
    const container = createElement('div', 'chart', this.cursor);
    getElement('charts', HTMLElement).append(createElement('div', 'card', createElement('h3', '', title), container));
    /** @type {Line[]} */
    const lines = series.map(({ name, values }) => ({ name, points: values.map((value, index) => [index + 1, value]) }));
    // Drop the last tick (the game length), because its label would overlap the previous one.
    const x = {
      min: 0,
      max: series[0].values.length,
      afterBuildTicks: (/** @type {{ticks: object[]}} */ axis) => axis.ticks.pop(),
    };
    this.chart = drawLineChart(container, title, lines, { x, y: { ticks: { maxTicksLimit: 4 }, ...y }, legend: false });
    container.onclick = (event) => onSelectTurn(Math.round(this.chart.scales.x.getValueForPixel(event.offsetX) ?? 1));
    this.turn = 1;
    this.chart.options.onResize = () => requestAnimationFrame(() => this.moveCursor(this.turn));
  }

  /** @param {number} turn */
  moveCursor(turn) {
    this.turn = turn;
    this.cursor.style.transform = `translateX(${this.chart.scales.x.getPixelForValue(turn)}px)`;
  }
}

/**
 * @param {Replay} replay
 * @param {(turn: number) => void} onSelectTurn
 */
function createTimelines(replay, onSelectTurn) {
  getElement('charts', HTMLElement).replaceChildren();
  /** @param {'tileCounts' | 'robotCounts' | 'matter'} field */
  const buildSeatSeries = (field) =>
    replay.names.map((name, seat) => ({ name, values: replay.positions.map((position) => position[field][seat]) }));
  const probabilitySeries = [
    { name: replay.names[0], values: replay.winProbabilities.map((probability) => Math.round(100 * probability)) },
  ];
  return [
    new Timeline('Tiles', buildSeatSeries('tileCounts'), { min: 0 }, onSelectTurn),
    new Timeline('Robots', buildSeatSeries('robotCounts'), { min: 0 }, onSelectTurn),
    new Timeline('Matter', buildSeatSeries('matter'), { min: 0 }, onSelectTurn),
    new Timeline(`Win probability of ${SEAT_SHAPES[0]}, %`, probabilitySeries, { min: 0, max: 100 }, onSelectTurn),
  ];
}

/**
 * Lists the changes, largest first.
 * @param {Replay} replay
 * @param {(turn: number) => void} onSelectTurn
 */
function createEvaluationChangeButtons(replay, onSelectTurn) {
  const changes = replay.evaluationChanges
    .map(({ turn }) => ({ turn, before: replay.winProbabilities[turn - 1], after: replay.winProbabilities[turn] }))
    .sort((left, right) => Math.abs(right.after - right.before) - Math.abs(left.after - left.before));
  const forfeits = replay.forfeitReasons.map((reason, seat) => (reason ? `, ${SEAT_SHAPES[seat]} forfeits (${reason})` : '')).join('');
  const buttons = changes.map(({ turn, before, after }) => {
    const favoredSeat = after > before ? 0 : 1;
    const [from, to] = [before, after].map((probability) => formatPercent(favoredSeat === 0 ? probability : 1 - probability));
    const cause = turn === replay.turns.length ? forfeits : '';
    const button = createElement('button', '', `Turn ${turn}: ${SEAT_SHAPES[favoredSeat]} ${from} \u2192 ${to}${cause}`);
    button.value = String(turn);
    button.onclick = () => onSelectTurn(turn);
    return button;
  });
  const heading = buttons.length > 0 ? 'Swings in win probability, largest first' : 'No swing in win probability';
  getElement('evaluation-changes', HTMLElement).replaceChildren(createElement('h3', '', heading), ...buttons);
  return buttons;
}
