import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  HTML_INJECTION, PHONE_VIEWPORT, getText, getTexts, hasHorizontalOverflow, isFullyVisible, runTurf, temporaryDirectory, withPage,
} from './harness.js';
import { testPage } from './page_tests.js';

// Exceeds Number.MAX_SAFE_INTEGER.
const SEED = '8230804622412230001';
const STDERR_LINE_COUNT = 40;
const SILENT_TURN = 6;

runTurf('referee', '-p1', '@planner', '-p2', '@greedy', '-d', `seed=${SEED}`, '--replay', 'game.json');
const game = JSON.parse(readFileSync(join(temporaryDirectory, 'game.json'), 'utf8'));
const turnCount = game.turns.length;
game.seats[0].name = HTML_INJECTION;
for (const [index, replies] of game.turns.entries()) {
  const lines = Array.from({ length: STDERR_LINE_COUNT }, (_, line) => `turn ${index + 1}, line ${line}`);
  if (index + 1 !== SILENT_TURN) for (const reply of replies) reply.stderr = lines.join('\n');
}
game.turns[2][0].stderr = HTML_INJECTION;
game.turns[2][0].answer += ';BUILD -1 0;MESSAGE </script><b>hello</b>';
writeFileSync(join(temporaryDirectory, 'game.json'), JSON.stringify(game));
runTurf('replay', 'game.json', '-o', 'game.html');

// A map of the maximum size, on which seat 0 leads by far and crashes on turn 2.
const rows = Array.from({ length: 12 }, () => [...Array(21).fill('10a'), '.', '10b', '10b']);
rows[3][20] = '7a2';
rows[3][23] = '7b1';
writeFileSync(join(temporaryDirectory, 'large.map'), `turf-map 1\n${rows.map((row) => row.join(' ')).join('\n')}\n`);
writeFileSync(join(temporaryDirectory, 'crash.sh'), 'head -n 290 >/dev/null; echo WAIT; read -r line; exit 1');
writeFileSync(join(temporaryDirectory, 'wait.sh'), 'echo WAIT; echo WAIT; cat >/dev/null');
runTurf('referee', '-p1', 'sh crash.sh', '-p2', 'sh wait.sh', '--map', 'large.map', '--time-scale', '100', '--replay', 'crash.json');
runTurf('replay', 'crash.json', '-o', 'crash.html');

/** @typedef {import('puppeteer-core').Page} Page */
/** @param {Page} page */
const getTurnLabel = (page) => getText(page, '#turn');
/** @param {Page} page */
const captureBoard = (page) => page.$eval('canvas#board', (board) => board.toDataURL());

testPage('buttons, keys, slider and charts select the turn', 'game.html', async (page) => {
  assert.equal(await getTurnLabel(page), `Turn 1 of ${turnCount}`);
  const initialImage = await captureBoard(page);
  await page.click('#next');
  assert.equal(await getTurnLabel(page), `Turn 2 of ${turnCount}`);
  assert.notEqual(await captureBoard(page), initialImage);
  await page.keyboard.down('Shift');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.up('Shift');
  await page.keyboard.press('ArrowLeft');
  assert.equal(await getTurnLabel(page), `Turn 11 of ${turnCount}`);
  await page.keyboard.press('End');
  assert.equal(await getTurnLabel(page), 'The end');
  assert.equal(await getText(page, '.seat b'), String(game.seats[0].score));
  for (const selector of ['#turn-slider', '#charts .chart']) {
    await page.click(selector);
    const turn = await page.$eval('input#turn-slider', (slider) => slider.valueAsNumber);
    assert.equal(await getTurnLabel(page), `Turn ${turn} of ${turnCount}`);
    assert.ok(Math.abs(turn / turnCount - 0.45) < 0.15, `the center of ${selector} selects turn ${turn}`);
    await page.click('#first');
  }
  assert.equal(await captureBoard(page), initialImage);
});

testPage('playback stops at the final position', `game.html#turn=${turnCount - 2}`, async (page) => {
  await page.select('#speed', '16');
  await page.keyboard.press('Space');
  await page.waitForSelector('#turn::-p-text(The end)');
  assert.equal(await getText(page, '#play'), 'Play');
});

testPage('Space operates the focused control', 'game.html', async (page) => {
  await page.focus('#next');
  await page.keyboard.press('Space');
  assert.equal(await getTurnLabel(page), `Turn 2 of ${turnCount}`);
  await page.focus('#evaluation-changes button');
  await page.keyboard.press('Space');
  assert.equal(await page.evaluate(() => document.activeElement?.ariaCurrent), 'true');
  // Synthetic events, because a real one opens a native popup. dispatchEvent returns false after preventDefault.
  assert.ok(await page.$$eval('select, .scroll-pane', (controls) => controls.every((control) => [' ', 'Home', 'End'].every(
    (key) => control.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }))))));
  assert.equal(await getText(page, '#play'), 'Play');
});

testPage('standard error stays in view and keeps its scroll position', `game.html#turn=${SILENT_TURN - 1}`, async (page) => {
  const getPanes = () => page.$$eval('.stderr', (panes) =>
    panes.map((pane) => ({ scrollTop: pane.scrollTop, top: pane.getBoundingClientRect().top, height: pane.clientHeight })));
  await page.$$eval('.stderr', ([first, second]) => {
    first.scrollTop = 100;
    second.scrollTop = second.scrollHeight;
  });
  const expected = await getPanes();
  assert.ok(expected.every(({ scrollTop, height }) => scrollTop > 0 && height > 140), JSON.stringify(expected));
  await page.keyboard.press('ArrowRight');
  assert.equal(await getText(page, '.stderr'), '');
  await page.keyboard.press('ArrowRight');
  assert.ok((await getText(page, '.stderr')).startsWith(`turn ${SILENT_TURN + 1},`));
  assert.deepEqual(await getPanes(), expected);
  for (const selector of ['#board', '.seat:first-child .stderr', '.seat:last-child .stderr']) {
    assert.ok(await isFullyVisible(page, selector), selector);
  }
});

testPage('the turn link restores the same board image', 'game.html#turn=9', async (page) => {
  await page.keyboard.press('o');
  await page.keyboard.press('s');
  const [hash, expected] = [await page.$eval('a#turn', (link) => link.hash), await captureBoard(page)];
  await withPage(page.browser(), `game.html${hash}`, async (linkedPage) => assert.equal(await captureBoard(linkedPage), expected));
});

testPage('each overlay renders a distinct image per seat', 'game.html#turn=10&overlay=Defence+demands', async (page) => {
  assert.equal(await page.$eval('select#overlay', (select) => select.selectedIndex), 4, 'a link of the first release');
  const images = new Set();
  const overlays = (await page.$$eval('#overlay option', (options) => options.map(({ value }) => value))).slice(1);
  for (const overlay of overlays) {
    await page.select('#overlay', overlay);
    for (const side of ['0', '1']) {
      await page.select('#side', side);
      images.add(await captureBoard(page));
    }
  }
  assert.equal(overlays.length, 6);
  // "Turns until grass" is identical for both seats, and a seat may have no coverage requests.
  assert.ok(images.size >= 9, `${images.size} distinct images, expected at least 9`);
});

testPage('escapes bot output and shows the exact seed', 'game.html#turn=3', async (page) => {
  const panel = await getText(page, '.seat');
  assert.equal(panel.split(HTML_INJECTION).length - 1, 2);
  assert.match(panel, /Message\s+<\/script><b>hello<\/b>/);
  assert.match(panel, /BUILD -1 0: the tile is off the grid/);
  assert.equal(await page.title(), `${HTML_INJECTION} against @greedy, seed ${SEED}`);
  assert.equal(await page.$('img'), null);
  assert.match(await getText(page, '#seed'), new RegExp(SEED));
});

testPage('an evaluation change shows its turn and suggested orders', 'game.html', async (page) => {
  const turn = (await getText(page, '#evaluation-changes button')).match(/^Turn (\d+): . \d+% . \d+%$/)?.[1];
  await page.click('#evaluation-changes button');
  assert.equal(await getTurnLabel(page), `Turn ${turn} of ${turnCount}`);
  assert.match(await getText(page, '.seat:last-child'), /@turf would play\s+(MOVE|SPAWN|BUILD)/);
  const playedImage = await captureBoard(page);
  await page.keyboard.press('a');
  assert.notEqual(await captureBoard(page), playedImage);
  await page.hover('#board');
  assert.match(await getText(page, '#caption'), /^\(\d+, \d+\): (grass|\d+ scrap)/);
});

testPage('a forfeit by the leader is the largest swing', 'crash.html', async (page) => {
  assert.deepEqual(await getTexts(page, '#evaluation-changes button'), ['Turn 2: \u25c6 0% \u2192 100%, \u25cf forfeits (crash)']);
});

testPage('a phone shows a legible board after a tap on a swing, and the values of a tapped tile', 'crash.html', async (page) => {
  await page.select('#overlay', 'Arrival times');
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await page.tap('#evaluation-changes button');
  assert.equal(await getTurnLabel(page), 'Turn 2 of 2');
  assert.ok(await isFullyVisible(page, '#board'));
  assert.equal(await hasHorizontalOverflow(page), false);

  const { x, y, fontSizes } = await page.$eval('canvas#board', (board) => {
    const context = /** @type {CanvasRenderingContext2D} */ (board.getContext('2d'));
    /** @type {number[]} */
    const sizes = [];
    context.fillText = () => sizes.push(Number(context.font.match(/([\d.]+)px/)?.[1]) * context.getTransform().a / devicePixelRatio);
    dispatchEvent(new Event('resize'));
    // Tile (20, 3) of the transposed board, whose axis labels take about half a tile.
    const { left, top, width, height } = board.getBoundingClientRect();
    return { x: left + (4 / 12.5) * width, y: top + (21 / 24.5) * height, fontSizes: sizes };
  });
  assert.ok(fontSizes.length > 0 && Math.min(...fontSizes) > 10, `the smallest font is ${Math.min(...fontSizes)} px`);
  await page.touchscreen.tap(x, y);
  await page.waitForSelector('#caption::-p-text(scrap)');
  assert.equal(await getText(page, '#caption'), '(20, 3): 7 scrap, owned by \u25cf seat 0, 2 robots. Arrival times: 0');
  assert.ok(await isFullyVisible(page, '#caption'));
}, PHONE_VIEWPORT);
