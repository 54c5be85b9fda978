// Renders the sections, tables and charts of blocks.hpp.

const INTERVAL_ROW_PX = 19;
const AXIS_PX = 56;
const TICK_LABEL_PADDING_PX = 14;
const MAX_LABEL_LENGTH = 25;
const MAX_NARROW_TABLE_COLUMNS = 4;

/** @type {Set<string>} the games that table cells can link to */
const embeddedGameKeys = new Set();

/** @param {TableCell} cell */
function createTableCell({ text, score, gameKey }) {
  const cell = createElement('td', '', createElement('span', '', text));
  if (score !== undefined) {
    const opacity = Math.round(160 * Math.abs(score - 0.5)).toString(16).padStart(2, '0');
    cell.style.background = PALETTE[score >= 0.5 ? 0 : 1] + opacity;
  }
  if (gameKey !== undefined && embeddedGameKeys.has(gameKey)) {
    cell.replaceChildren(Object.assign(createElement('a', '', 'open'), { href: `#game=${gameKey}` }));
  }
  return cell;
}

/**
 * @param {HTMLElement} card
 * @param {TableBlock} block
 */
function drawTable(card, { header, rows }) {
  const table = createElement('table', '',
    createElement('thead', '', createElement('tr', '', ...header.map((name) => createElement('th', '', name)))),
    createElement('tbody', '', ...rows.map((cells) => createElement('tr', '', ...cells.map(createTableCell)))));
  card.append(createElement('div', 'scroll-container', table));
  card.classList.toggle('wide', header.length > MAX_NARROW_TABLE_COLUMNS || table.scrollWidth > card.clientWidth);
}

/** @param {string} text */
function createAxisTitle(text) {
  return { display: text !== '', text };
}

/**
 * Chart.js limits the width of each vertical axis to a fraction of the chart's, which would clip its labels.
 * @param {import('chart.js').Scale} axis
 */
function fitAxisToLabels(axis) {
  if (!axis.options.display) return;
  axis.ctx.font = `${Chart.defaults.font.size}px ${Chart.defaults.font.family}`;
  axis.width = TICK_LABEL_PADDING_PX + Math.max(0, ...axis.ticks.map(({ label }) => axis.ctx.measureText(String(label)).width));
}

/**
 * @param {HTMLElement} card
 * @param {IntervalChartBlock} block
 */
function drawIntervalChartBlock(card, { title, unit, intervals }) {
  const container = card.appendChild(createElement('div', 'chart'));
  container.style.minHeight = `${AXIS_PX + INTERVAL_ROW_PX * intervals.length}px`;
  /** @param {{dataIndex: number}} item */
  const formatTooltip = ({ dataIndex }) => {
    const { label, value, lowerBound, upperBound } = intervals[dataIndex];
    return `${label}: ${value.toFixed(1)} (${lowerBound.toFixed(1)} to ${upperBound.toFixed(1)})`;
  };
  const categoryAxis = { ticks: { autoSkip: false }, grid: { display: false } };
  drawChart(container, title, {
    type: 'bar',
    data: {
      labels: shortenLabels(intervals.map(({ label }) => label), MAX_LABEL_LENGTH),
      datasets: [
        { type: 'line', showLine: false, data: intervals.map(({ value }) => value), backgroundColor: PALETTE[0], pointRadius: 4 },
        { data: intervals.map(({ lowerBound, upperBound }) => [lowerBound, upperBound]), backgroundColor: `${PALETTE[0]}66`, barThickness: 6 },
      ],
    },
    options: {
      indexAxis: 'y',
      interaction: { mode: 'index', axis: 'y', intersect: false },
      scales: {
        x: { title: createAxisTitle(unit), beginAtZero: false },
        y: { ...categoryAxis, afterFit: fitAxisToLabels },
        notes: {
          ...categoryAxis, type: 'category', axis: 'y', position: 'right', offset: true, afterFit: fitAxisToLabels,
          labels: intervals.map(({ note }) => note), display: intervals.some(({ note }) => note !== ''),
        },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          filter: (/** @type {{datasetIndex: number}} */ item) => item.datasetIndex === 0,
          callbacks: { title: () => '', label: formatTooltip },
        },
      },
    },
  });
}

/**
 * @param {HTMLElement} card
 * @param {LineChartBlock} block
 */
function drawLineChartBlock(card, { title, xLabel, yLabel, lines, isXLogarithmic }) {
  /** @param {number} value */
  const formatPowerOfTen = (value) => (Number.isInteger(Math.log10(value)) ? String(value) : null);
  const scale = isXLogarithmic
    ? { type: 'logarithmic', ticks: { callback: formatPowerOfTen, maxRotation: 0, autoSkip: false } }
    : {};
  drawLineChart(card.appendChild(createElement('div', 'chart')), title, lines, {
    x: { title: createAxisTitle(xLabel), bounds: 'ticks', ...scale },
    y: { title: createAxisTitle(yLabel) },
    legend: lines.length > 1 || lines[0].name !== title,
  });
}

/**
 * @param {HTMLElement} grid
 * @param {Block} block
 */
function drawBlock(grid, block) {
  const card = grid.appendChild(createElement('section', 'card stack', createElement('h3', '', block.title)));
  if (block.kind === 'table') drawTable(card, block);
  else if (block.kind === 'intervals') drawIntervalChartBlock(card, block);
  else if (block.kind === 'lines') drawLineChartBlock(card, block);
  else card.append(createElement('pre', '', block.text));
}

/**
 * Renders the blocks lazily, on first expansion, because a league has hundreds of runs.
 * @param {HTMLElement} page
 * @param {Section} section
 */
function addSection(page, { title, isExpanded, blocks }) {
  const grid = createElement('div', 'blocks');
  const details = page.appendChild(createElement('details', '', createElement('summary', '', title), grid));
  const drawBlocksOnce = () => details.open && !grid.hasChildNodes() && blocks.forEach((block) => drawBlock(grid, block));
  details.ontoggle = drawBlocksOnce;
  details.open = isExpanded;
  drawBlocksOnce();
}
