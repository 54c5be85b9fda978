// Types of the JSON that the C++ code in arena/report/html/ embeds in the pages. Two-element arrays are indexed by
// seat, and tile indices are row-major.

declare const Chart: typeof import('chart.js').Chart;

interface Line {
  name: string;
  points: number[][];
  /** A bound or limit, not a data series. */
  isReferenceLine?: boolean;
}

interface Order {
  action: 'build' | 'spawn' | 'move';
  amount: number;
  from: number;
  to: number;
}

interface OverlayKind {
  /** The value in links. */
  name: string;
  label: string;
  description: string;
  hasValues: boolean;
}

interface Overlay {
  tiles: number[];
  valuesInTenths: number[];
}

interface Position {
  scrap: number[];
  owners: number[];
  robots: number[];
  recyclers: number[];
  matter: number[];
  tileCounts: number[];
  robotCounts: number[];
  /** Indexed by seat, then by the index in Replay.overlays. */
  overlays: Overlay[][];
}

interface Reply {
  response: string | null;
  stderr: string;
  /** 0 if unknown. */
  timeMs: number;
  message: string;
  orders: Order[];
  skipped: { order: string; reason: string }[];
}

interface EvaluationChange {
  /** 1-based. */
  turn: number;
  suggestions: { response: string; orders: Order[] }[];
}

interface Replay {
  seed: string | null;
  width: number;
  height: number;
  names: string[];
  result: string;
  /** null for a seat that did not forfeit. */
  forfeitReasons: (string | null)[];
  firstTurn: number;
  overlays: OverlayKind[];
  /** Before each turn, and after the last. */
  positions: Position[];
  turns: Reply[][];
  /** Seat 0's win probability in each position. */
  winProbabilities: number[];
  evaluationChanges: EvaluationChange[];
}

/** The input of Board.drawFrame. */
interface BoardFrame {
  position: Position;
  nextPosition: Position | undefined;
  orders: Order[][];
  overlay: Overlay | undefined;
  hasValues: boolean;
  selectedTile: number | null;
}

interface TableCell {
  text: string;
  score?: number;
  gameKey?: string;
}

interface TextBlock {
  kind: 'text';
  title: string;
  text: string;
}

interface TableBlock {
  kind: 'table';
  title: string;
  header: string[];
  rows: TableCell[][];
}

interface IntervalChartBlock {
  kind: 'intervals';
  title: string;
  unit: string;
  intervals: { label: string; value: number; lowerBound: number; upperBound: number; note: string }[];
}

interface LineChartBlock {
  kind: 'lines';
  title: string;
  xLabel: string;
  yLabel: string;
  lines: Line[];
  isXLogarithmic: boolean;
}

type Block = TextBlock | TableBlock | IntervalChartBlock | LineChartBlock;

interface Section {
  title: string;
  isExpanded: boolean;
  blocks: Block[];
}

interface ReportData {
  summary: string;
  sections: Section[];
  /** Encoded Replay or RefereeLog objects by game key, for decodePageData(). */
  games: Record<string, string>;
}

interface RefereeLog {
  title: string;
  log: string;
}

interface RatingsData {
  summary: string;
  section: Section;
  refreshSeconds: number;
}
