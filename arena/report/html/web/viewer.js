// The replay viewer's controller: the current turn, the controls, the key bindings and the URL hash.

const SHIFT_STEP_TURNS = 10;
// Debounce delay. Browsers rate-limit history.replaceState.
const URL_UPDATE_DELAY_MS = 150;
const BOARD_LEGEND = 'Arrow: move. +N: spawn. White box: new recycler. Dashed: turns to grass.';
const TILE_HINT = 'Point at or tap a tile for its values.';
// The keys that a focused element handles itself, by CSS selector. Left and Right always change the turn.
const NATIVE_KEYS = { button: [' '], 'select, .scroll-pane': [' ', 'Home', 'End'] };

/** @param {HTMLSelectElement} select */
function selectNextOption(select) {
  select.selectedIndex = (select.selectedIndex + 1) % select.length;
}

class Viewer {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    // 1-based. The value positionCount selects the final position, after the last turn.
    this.turn = replay.firstTurn;
    this.positionCount = replay.positions.length;
    /** @type {number | null} */
    this.hoveredTile = null;
    /** @type {number | null} */
    this.selectedTile = null;
    this.playTimer = 0;
    this.urlUpdateTimer = 0;
    this.listenerController = new AbortController();
    this.turnSlider = getElement('turn-slider', HTMLInputElement);
    this.speedSelect = getElement('speed', HTMLSelectElement);
    this.selects = {
      overlay: getElement('overlay', HTMLSelectElement),
      side: getElement('side', HTMLSelectElement),
      orders: getElement('orders', HTMLSelectElement),
    };
    this.initializeControls();
    this.board = new Board(getElement('board', HTMLCanvasElement), replay);
    this.timelines = createTimelines(replay, (turn) => this.revealTurn(turn));
    this.evaluationChangeButtons = createEvaluationChangeButtons(replay, (turn) => this.revealTurn(turn));
    this.seatPanels = [0, 1].map((seat) => new SeatPanel(replay, seat));
    getElement('seats', HTMLElement).replaceChildren(...this.seatPanels.map(({ element }) => element));
    this.addEventListeners();
    this.updateLayout();
    this.applyUrlHash();
  }

  close() {
    this.pausePlayback();
    clearTimeout(this.urlUpdateTimer);
    this.listenerController.abort();
    for (const timeline of this.timelines) timeline.chart.destroy();
    getElement('viewer', HTMLElement).hidden = true;
  }

  initializeControls() {
    const { replay, selects } = this;
    getElement('viewer', HTMLElement).hidden = false;
    getElement('result', HTMLElement).textContent = replay.result;
    getElement('seed', HTMLElement).textContent =
      `${replay.seed === null ? 'A map from a file' : `Seed ${replay.seed}`}, ${replay.width} \u00d7 ${replay.height}`;
    this.turnSlider.max = String(this.positionCount);
    selects.overlay.replaceChildren(new Option('No overlay', 'none'), ...replay.overlays.map(({ name, label }) => new Option(label, name)));
    selects.side.replaceChildren(...[0, 1].map((seat) => new Option(`for ${SEAT_SHAPES[seat]} seat ${seat}`, String(seat))));
  }

  addEventListeners() {
    const options = { signal: this.listenerController.signal };
    const { canvas } = this.board;
    const buttons = { first: 'Home', previous: 'ArrowLeft', play: ' ', next: 'ArrowRight', last: 'End' };
    for (const [id, key] of Object.entries(buttons)) {
      getElement(id, HTMLButtonElement).addEventListener('click', () => this.createKeyBindings(1)[key](), options);
    }
    for (const select of Object.values(this.selects)) select.addEventListener('change', () => this.renderTurn(), options);
    this.turnSlider.addEventListener('input', () => this.seekToTurn(this.turnSlider.valueAsNumber), options);
    canvas.addEventListener('mousemove', (event) => this.setHoveredTile(this.board.findTileAtPointer(event)), options);
    canvas.addEventListener('click', (event) => this.toggleSelectedTile(this.board.findTileAtPointer(event)), options);
    canvas.addEventListener('mouseleave', () => this.setHoveredTile(null), options);
    addEventListener('keydown', (event) => this.handleKeyDown(event), options);
    addEventListener('hashchange', () => this.applyUrlHash(), options);
    addEventListener('resize', () => {
      this.updateLayout();
      this.renderTurn();
    }, options);
  }

  updateLayout() {
    const viewer = getElement('viewer', HTMLElement);
    viewer.style.setProperty('--header-height', `${getElement('viewer-header', HTMLElement).offsetHeight}px`);
    const reservedHeight = parseFloat(getComputedStyle(viewer).getPropertyValue('--reserved-height'));
    // Unlike innerHeight, clientHeight does not change when a phone hides its address bar.
    this.board.fitToSize(getElement('board-frame', HTMLElement).clientWidth, document.documentElement.clientHeight - reservedHeight);
  }

  /**
   * @param {number} step number of turns that an arrow key moves
   * @returns {Record<string, () => void>} handlers by KeyboardEvent.key
   */
  createKeyBindings(step) {
    const { evaluationChanges } = this.replay;
    /** @param {HTMLSelectElement} select */
    const createCycleAction = (select) => () => {
      selectNextOption(select);
      this.renderTurn();
    };
    return {
      ArrowLeft: () => this.seekToTurn(this.turn - step),
      ArrowRight: () => this.seekToTurn(this.turn + step),
      Home: () => this.seekToTurn(1),
      End: () => this.seekToTurn(this.positionCount),
      ' ': () => (this.playTimer ? this.pausePlayback() : this.startPlayback()),
      o: createCycleAction(this.selects.overlay),
      s: createCycleAction(this.selects.side),
      a: createCycleAction(this.selects.orders),
      n: () =>
        this.revealTurn((evaluationChanges.find((change) => change.turn > this.turn) ?? evaluationChanges.at(0) ?? this).turn),
    };
  }

  /** @param {KeyboardEvent} event */
  handleKeyDown(event) {
    const bindings = this.createKeyBindings(event.shiftKey ? SHIFT_STEP_TURNS : 1);
    const action = bindings[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    const { target, key } = event;
    if (target instanceof Element
      && Object.entries(NATIVE_KEYS).some(([selector, keys]) => keys.includes(key) && target.matches(selector))) return;
    event.preventDefault();
    action();
  }

  startPlayback() {
    if (this.turn === this.positionCount) this.seekToTurn(1);
    getElement('play', HTMLElement).textContent = 'Pause';
    this.playTimer = setTimeout(() => {
      this.turn += 1;
      this.renderTurn();
      if (this.turn < this.positionCount) this.startPlayback();
      else this.pausePlayback();
    }, 1000 / Number(this.speedSelect.value));
  }

  pausePlayback() {
    clearTimeout(this.playTimer);
    this.playTimer = 0;
    getElement('play', HTMLElement).textContent = 'Play';
  }

  /** @param {number} turn */
  seekToTurn(turn) {
    this.pausePlayback();
    this.turn = Math.min(Math.max(turn, 1), this.positionCount);
    this.renderTurn();
  }

  /**
   * Seeks to the turn and scrolls the board into view.
   * @param {number} turn
   */
  revealTurn(turn) {
    this.seekToTurn(turn);
    getElement('stage', HTMLElement).scrollIntoView({ block: 'nearest' });
  }

  applyUrlHash() {
    const parameters = getHashParameters();
    for (const [name, select] of Object.entries(this.selects)) {
      select.selectedIndex = Math.max(0, [...select.options].findIndex((option) => option.value === parameters.get(name)));
    }
    this.seekToTurn(parseInt(parameters.get('turn') ?? '') || this.replay.firstTurn);
  }

  updateUrlHash() {
    const parameters = getHashParameters();
    parameters.set('turn', String(this.turn));
    for (const [name, select] of Object.entries(this.selects)) {
      if (select.selectedIndex > 0) parameters.set(name, select.value);
      else parameters.delete(name);
    }
    const link = getElement('turn', HTMLAnchorElement);
    link.href = `#${parameters}`;
    link.textContent = this.turn < this.positionCount ? `Turn ${this.turn} of ${this.positionCount - 1}` : 'The end';
    clearTimeout(this.urlUpdateTimer);
    // Skip the update if the user navigates to another hash during the delay.
    const { hash } = location;
    this.urlUpdateTimer = setTimeout(
      () => location.hash === hash && history.replaceState(null, '', link.href), URL_UPDATE_DELAY_MS);
  }

  /** @returns {OverlayKind | undefined} */
  getOverlayKind() {
    return this.replay.overlays[this.selects.overlay.selectedIndex - 1];
  }

  /** @returns {EvaluationChange | undefined} the current turn's change, if its suggested orders are selected */
  getDisplayedChange() {
    return this.selects.orders.value === 'advised' ? this.replay.evaluationChanges.find(({ turn }) => turn === this.turn) : undefined;
  }

  /** @returns {Overlay | undefined} */
  getOverlay() {
    return this.replay.positions[this.turn - 1].overlays[this.selects.side.selectedIndex][this.selects.overlay.selectedIndex - 1];
  }

  /** @param {number | null} tile */
  setHoveredTile(tile) {
    this.hoveredTile = tile;
    this.renderCaption();
  }

  /** @param {number | null} tile */
  toggleSelectedTile(tile) {
    this.selectedTile = tile === this.selectedTile ? null : tile;
    this.renderTurn();
  }

  renderCaption() {
    const tile = this.hoveredTile ?? this.selectedTile;
    const caption = getElement('caption', HTMLElement);
    if (tile === null) {
      caption.textContent = this.board.isTransposed ? `${TILE_HINT} Rows are x and columns are y.` : TILE_HINT;
      return;
    }
    const [overlay, kind] = [this.getOverlay(), this.getOverlayKind()];
    caption.textContent = describeTile(this.replay, this.turn - 1, tile);
    if (!kind || !overlay?.tiles.includes(tile)) return;
    caption.append(`. ${kind.label}`, kind.hasValues ? `: ${overlay.valuesInTenths[overlay.tiles.indexOf(tile)] / 10}` : '');
  }

  renderTurn() {
    const { replay, selects } = this;
    const index = this.turn - 1;
    const position = replay.positions[index];
    const suggestions = this.getDisplayedChange()?.suggestions;
    const responses = selects.orders.value === 'none' ? [] : suggestions ?? replay.turns.at(index) ?? [];
    this.board.drawFrame({
      position,
      nextPosition: suggestions ? undefined : replay.positions.at(index + 1),
      orders: responses.map((response) => response.orders),
      overlay: this.getOverlay(),
      hasValues: this.getOverlayKind()?.hasValues ?? false,
      selectedTile: this.selectedTile,
    });
    getElement('legend', HTMLElement).textContent =
      suggestions ? 'The orders drawn are those that @turf would give.' : this.getOverlayKind()?.description ?? BOARD_LEGEND;
    for (const panel of this.seatPanels) panel.showPosition(index);
    for (const timeline of this.timelines) timeline.moveCursor(this.turn);
    for (const button of this.evaluationChangeButtons) button.ariaCurrent = String(Number(button.value) === this.turn);
    this.turnSlider.value = String(this.turn);
    this.renderCaption();
    this.updateUrlHash();
  }
}
