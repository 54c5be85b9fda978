// Chart.js wrappers that apply a common style.

// The Okabe-Ito colorblind-safe palette. The first two entries are the seat colors.
const PALETTE = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#56b4e9', '#e69f00', '#000000'];
const REFERENCE_LINE_COLOR = '#8b949e';
const COMPACT_NUMBER_FORMAT = { notation: 'compact', maximumSignificantDigits: 3 };
const DASH_PATTERNS = [[], [6, 3], [2, 2]];
// Chart.js clips a legend entry that is wider than the chart.
const MAX_LEGEND_LABEL_LENGTH = 36;

Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.font.family = 'system-ui, sans-serif';
Chart.defaults.color = '#59636e';

/**
 * @param {HTMLElement} container must already be attached to the document
 * @param {string} description the ARIA label
 * @param {import('chart.js').ChartConfiguration<any, any>} configuration
 */
function drawChart(container, description, configuration) {
  const canvas = container.appendChild(createElement('canvas', ''));
  canvas.setAttribute('role', 'img');
  canvas.setAttribute('aria-label', description);
  return new Chart(canvas, configuration);
}

/**
 * Lines differ in dash pattern as well as in color, for accessibility.
 * @param {HTMLElement} container
 * @param {string} description
 * @param {Line[]} lines
 * @param {{x?: object, y?: object, legend?: boolean}} options x and y are Chart.js scale options
 */
function drawLineChart(container, description, lines, { x = {}, y = {}, legend = true }) {
  const labels = shortenLabels(lines.map(({ name }) => name), MAX_LEGEND_LABEL_LENGTH);
  const datasets = lines.map((line, index) => ({
    label: labels[index],
    data: line.points.map(([xValue, yValue]) => ({ x: xValue, y: yValue })),
    borderColor: line.isReferenceLine ? REFERENCE_LINE_COLOR : PALETTE[index % PALETTE.length],
    backgroundColor: 'transparent',
    borderDash: DASH_PATTERNS[line.isReferenceLine ? DASH_PATTERNS.length - 1 : index % DASH_PATTERNS.length],
    borderWidth: line.isReferenceLine ? 1 : 2,
    pointRadius: line.points.length === 1 ? 3 : 0,
  }));
  return drawChart(container, description, {
    type: 'line',
    data: { datasets },
    options: {
      interaction: { mode: 'nearest', axis: 'x', intersect: false },
      scales: {
        x: {
          type: 'linear',
          bounds: 'data',
          ticks: { maxTicksLimit: 7, maxRotation: 0, includeBounds: false, format: COMPACT_NUMBER_FORMAT },
          ...x,
        },
        y: { ticks: { maxTicksLimit: 6 }, ...y },
      },
      plugins: { legend: { display: legend, labels: { boxHeight: 1, boxWidth: 24 } } },
    },
  });
}
