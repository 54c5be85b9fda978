// Renders a position, a turn's orders and an overlay. The seats differ in both shape and color.

const SEAT_SHAPES = ['\u25cf', '\u25c6'];
const TILE_COLORS = { grass: '#3c5a46', neutral: '#eceae4', owned: ['#a8d3f0', '#f9cf9f'] };
const ORDER_COLORS = ['#003f66', '#7a3000'];
const TEXT_COLOR = '#1c2128';
const OVERLAY_RGB = '88 28 135';
const MAX_TILE_SIZE_PX = 72;
// The window's height does not shrink the tiles below this size.
const MIN_TILE_SIZE_PX = 21;
// A wide map is transposed if the window's width would shrink its tiles below this size.
const MIN_UNTRANSPOSED_TILE_SIZE_PX = 26;
// Below this size a scrap label of the minimum font size would overlap the robots or recycler on its tile.
const MIN_SHARED_TILE_SIZE_PX = 30;
const MIN_FONT_SIZE_PX = 11;
// Width of the coordinate labels' margin, as a fraction of the tile size.
const AXIS_MARGIN = 0.45;

class Board {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Replay} replay
   */
  constructor(canvas, { width, height }) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.width = width;
    this.height = height;
    this.tileSize = 1;
    // If true, x increases downward and y to the right, so that a wide map fits a portrait screen.
    this.isTransposed = false;
  }

  /**
   * @param {number} maxWidth in CSS pixels
   * @param {number} maxHeight in CSS pixels; exceeded if the tiles would be smaller than MIN_TILE_SIZE_PX
   */
  fitToSize(maxWidth, maxHeight) {
    this.isTransposed = this.width > this.height && maxWidth / (this.width + AXIS_MARGIN) < MIN_UNTRANSPOSED_TILE_SIZE_PX;
    const [columnCount, rowCount] = this.transposeIfNeeded(this.width, this.height);
    this.tileSize = Math.min(
      MAX_TILE_SIZE_PX, maxWidth / (columnCount + AXIS_MARGIN), Math.max(MIN_TILE_SIZE_PX, maxHeight / (rowCount + AXIS_MARGIN)));
    const [pixelWidth, pixelHeight] = [columnCount, rowCount]
      .map((tileCount) => Math.floor((tileCount + AXIS_MARGIN) * this.tileSize));
    this.canvas.style.width = `${pixelWidth}px`;
    this.canvas.style.height = `${pixelHeight}px`;
    this.canvas.width = pixelWidth * devicePixelRatio;
    this.canvas.height = pixelHeight * devicePixelRatio;
  }

  /**
   * Converts between map axes and screen axes, in either direction.
   * @param {number} x
   * @param {number} y
   */
  transposeIfNeeded(x, y) {
    return this.isTransposed ? [y, x] : [x, y];
  }

  /**
   * @param {MouseEvent} event
   * @returns {number | null}
   */
  findTileAtPointer(event) {
    const [x, y] = this.transposeIfNeeded(event.offsetX, event.offsetY)
      .map((pixels) => Math.floor(pixels / this.tileSize - AXIS_MARGIN));
    return x >= 0 && x < this.width && y >= 0 && y < this.height ? y * this.width + x : null;
  }

  /** @param {BoardFrame} frame */
  drawFrame({ position, nextPosition, orders, overlay, hasValues, selectedTile }) {
    this.context.resetTransform();
    this.context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    this.context.textAlign = 'center';
    this.context.textBaseline = 'middle';
    this.context.lineJoin = 'round';
    this.drawCoordinates();
    position.scrap.forEach((scrap, tile) => this.drawTile(tile, scrap, position.owners[tile], nextPosition?.scrap[tile] === 0));
    if (overlay) this.drawOverlayHeatmap(overlay, hasValues);
    if (!(overlay && hasValues)) this.drawScrapLabels(position);
    for (const tile of position.recyclers) this.drawRecycler(tile, position.owners[tile], false);
    position.robots.forEach((robots, tile) => robots > 0 && this.drawRobots(tile, position.owners[tile], robots));
    orders.forEach((seatOrders, seat) => this.drawOrders(seatOrders, seat));
    if (overlay && hasValues) this.drawOverlayLabels(overlay, position, orders.flat());
    if (selectedTile !== null) this.drawSelection(selectedTile);
  }

  /** @param {number} tile */
  drawSelection(tile) {
    this.setOriginToTile(tile);
    for (const [color, lineWidth] of /** @type {const} */ ([['#fff', 16], [TEXT_COLOR, 8]])) {
      this.context.strokeStyle = color;
      this.context.lineWidth = lineWidth;
      this.context.strokeRect(-50, -50, 100, 100);
    }
  }

  /**
   * Sets the canvas transform: the origin is the center of tile (x, y), and the unit is 1/100 of a tile.
   * @param {number} x
   * @param {number} y
   */
  setOrigin(x, y) {
    const size = this.tileSize * devicePixelRatio;
    const [column, row] = this.transposeIfNeeded(x, y);
    this.context.setTransform(size / 100, 0, 0, size / 100, (column + AXIS_MARGIN + 0.5) * size, (row + AXIS_MARGIN + 0.5) * size);
  }

  /** @param {number} tile */
  setOriginToTile(tile) {
    this.setOrigin(tile % this.width, Math.floor(tile / this.width));
  }

  /**
   * @param {number} size in 1/100 of a tile; raised to MIN_FONT_SIZE_PX
   * @param {string} color
   */
  setFont(size, color, weight = 'bold') {
    this.context.font = `${weight} ${Math.max(size, (100 * MIN_FONT_SIZE_PX) / this.tileSize)}px system-ui, sans-serif`;
    this.context.fillStyle = color;
  }

  /**
   * Fills the current path, with a white outline for contrast with the background.
   * @param {string} color
   */
  fillWithOutline(color) {
    this.context.strokeStyle = '#fff';
    this.context.lineWidth = 6;
    this.context.stroke();
    this.context.fillStyle = color;
    this.context.fill();
  }

  drawCoordinates() {
    this.setFont(27, '#59636e', 'normal');
    this.setOrigin(0, 0);
    const labelOffset = -50 * (1 + AXIS_MARGIN);
    const [columnCount, rowCount] = this.transposeIfNeeded(this.width, this.height);
    for (let column = 0; column < columnCount; column++) this.context.fillText(String(column), 100 * column, labelOffset);
    for (let row = 0; row < rowCount; row++) this.context.fillText(String(row), labelOffset, 100 * row, 100 * AXIS_MARGIN);
  }

  /**
   * @param {number} tile
   * @param {number} scrap
   * @param {number} owner
   * @param {boolean} becomesGrass whether the tile is grass after this turn
   */
  drawTile(tile, scrap, owner, becomesGrass) {
    const { context } = this;
    this.setOriginToTile(tile);
    context.fillStyle = scrap === 0 ? TILE_COLORS.grass : TILE_COLORS.owned[owner] ?? TILE_COLORS.neutral;
    context.fillRect(-48.5, -48.5, 97, 97);
    if (scrap === 0 || !becomesGrass) return;
    context.strokeStyle = TILE_COLORS.grass;
    context.lineWidth = 7;
    context.setLineDash([12, 10]);
    context.strokeRect(-44, -44, 88, 88);
    context.setLineDash([]);
  }

  /** @param {Position} position */
  drawScrapLabels(position) {
    this.setFont(25, '#4b545e', 'normal');
    this.context.textAlign = 'left';
    position.scrap.forEach((scrap, tile) => {
      const isOccupied = position.robots[tile] > 0 || position.recyclers.includes(tile);
      if (scrap === 0 || (isOccupied && this.tileSize < MIN_SHARED_TILE_SIZE_PX)) return;
      this.setOriginToTile(tile);
      this.context.fillText(String(scrap), -44, -28);
    });
    this.context.textAlign = 'center';
  }

  /**
   * @param {number} tile
   * @param {number} seat
   * @param {boolean} isPending whether the recycler is a BUILD order of this turn
   */
  drawRecycler(tile, seat, isPending) {
    const { context } = this;
    this.setOriginToTile(tile);
    context.beginPath();
    context.rect(-23, -21, 46, 46);
    this.fillWithOutline(isPending ? '#fff' : ORDER_COLORS[seat]);
    context.strokeStyle = isPending ? ORDER_COLORS[seat] : '#fff';
    if (isPending) context.stroke();
    context.beginPath();
    context.moveTo(0, -11);
    context.lineTo(14, 13);
    context.lineTo(-14, 13);
    context.closePath();
    context.stroke();
  }

  /**
   * @param {number} tile
   * @param {number} seat
   * @param {number} robots
   */
  drawRobots(tile, seat, robots) {
    const { context } = this;
    this.setOriginToTile(tile);
    context.beginPath();
    if (seat === 0) context.arc(0, 0, 27, 0, 2 * Math.PI);
    else for (const [x, y] of [[0, -34], [34, 0], [0, 34], [-34, 0]]) context.lineTo(x, y);
    context.closePath();
    this.fillWithOutline(PALETTE[seat]);
    this.setFont(robots < 10 ? 36 : 28, '#fff');
    context.fillText(String(robots), 0, 2, 52);
  }

  /**
   * Merges orders with the same action, source and destination, and sums their amounts.
   * @param {Order[]} orders
   * @param {number} seat
   */
  drawOrders(orders, seat) {
    /** @type {Map<string, Order>} */
    const merged = new Map();
    for (const order of orders) {
      const key = `${order.action} ${order.from} ${order.to}`;
      merged.set(key, { ...order, amount: order.amount + (merged.get(key)?.amount ?? 0) });
    }
    for (const order of merged.values()) {
      if (order.action === 'build') this.drawRecycler(order.to, seat, true);
      else if (order.action === 'spawn') this.drawSpawn(order, seat);
      else this.drawMove(order, seat);
    }
  }

  /**
   * @param {Order} order
   * @param {number} seat
   */
  drawSpawn({ to, amount }, seat) {
    this.setOriginToTile(to);
    this.context.beginPath();
    this.context.roundRect(-4, 12, 52, 36, 10);
    this.fillWithOutline(ORDER_COLORS[seat]);
    this.setFont(27, '#fff');
    this.context.fillText(`+${amount}`, 22, 32, 50);
  }

  /**
   * Offsets the arrow to its right, so that moves in opposite directions do not overlap.
   * @param {Order} order
   * @param {number} seat
   */
  drawMove({ from, to, amount }, seat) {
    const { context } = this;
    const rowDelta = Math.floor(to / this.width) - Math.floor(from / this.width);
    const [deltaX, deltaY] = this.transposeIfNeeded((to % this.width) - (from % this.width), rowDelta);
    const angle = Math.atan2(deltaY, deltaX);
    this.setOriginToTile(from);
    context.rotate(angle);
    context.translate(50, 11);
    context.beginPath();
    for (const [x, y] of [[-22, -4], [5, -4], [5, -12], [26, 0], [5, 12], [5, 4], [-22, 4]]) context.lineTo(x, y);
    context.closePath();
    this.fillWithOutline(ORDER_COLORS[seat]);
    if (amount === 1) return;
    context.translate(-6, 19);
    context.rotate(-angle);
    this.setFont(27, ORDER_COLORS[seat]);
    context.strokeText(String(amount), 0, 2);
    context.fillText(String(amount), 0, 2);
  }

  /**
   * @param {Overlay} overlay
   * @param {boolean} hasValues
   */
  drawOverlayHeatmap({ tiles, valuesInTenths }, hasValues) {
    const minimum = Math.min(...valuesInTenths);
    const range = Math.max(...valuesInTenths) - minimum;
    this.context.strokeStyle = `rgb(${OVERLAY_RGB})`;
    this.context.lineWidth = 7;
    tiles.forEach((tile, index) => {
      const intensity = range > 0 ? (valuesInTenths[index] - minimum) / range : 0.5;
      this.setOriginToTile(tile);
      this.context.fillStyle = `rgb(${OVERLAY_RGB} / ${0.08 + 0.34 * intensity})`;
      this.context.fillRect(-48.5, -48.5, 97, 97);
      if (!hasValues) this.context.strokeRect(-45, -45, 90, 90);
    });
  }

  /**
   * @param {Overlay} overlay
   * @param {Position} position
   * @param {Order[]} orders
   */
  drawOverlayLabels({ tiles, valuesInTenths }, position, orders) {
    const recyclers = [...position.recyclers, ...orders.filter(({ action }) => action === 'build').map(({ to }) => to)];
    this.setFont(31, TEXT_COLOR);
    this.context.strokeStyle = '#fff';
    this.context.lineWidth = 7;
    tiles.forEach((tile, index) => {
      const text = String(valuesInTenths[index] / 10);
      const [x, y] = position.robots[tile] > 0 || recyclers.includes(tile) ? [-24, -30] : [0, 2];
      this.setOriginToTile(tile);
      this.context.strokeText(text, x, y, 80);
      this.context.fillText(text, x, y, 80);
    });
  }
}
