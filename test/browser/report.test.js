import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import {
  HTML_INJECTION, PHONE_VIEWPORT, getText, getTexts, hasHorizontalOverflow, runTurf, temporaryDirectory,
} from './harness.js';
import { testPage } from './page_tests.js';

const commonOptions = ['--db', 'turf.db', '--time-scale', '100'];
writeFileSync(join(temporaryDirectory, 'echo_argument.sh'), 'echo "$1"; cat >/dev/null');
runTurf('match', '@greedy', `sh echo_argument.sh '${HTML_INJECTION}'`, '--games', '2', ...commonOptions);
const longNames = ['1', '2'].map((suffix) => `sh echo_argument.sh ${'long_directory_name/'.repeat(8)}v${suffix}`);
runTurf('match', ...longNames, '--games', '2', ...commonOptions);
const match = JSON.parse(runTurf('match', '@greedy', '@planner', '--games', '40', '--sprt', '0,5', '--json', ...commonOptions));
const log = [1000, 2000].map((samples) => JSON.stringify({
  version: 1, samples, entropy: 1 / samples, divergence: 0, turns: 30,
  ratings: [{ opponent: HTML_INJECTION, elo: samples, margin: 1 }],
}));
writeFileSync(join(temporaryDirectory, 'training.jsonl'), log.join('\n'));
runTurf('report', '--replays', '4', '--training', 'training.jsonl');

// The same results after one more match, and as if an external referee had produced them.
for (const name of ['later.db', 'external.db']) copyFileSync(join(temporaryDirectory, 'turf.db'), join(temporaryDirectory, name));
runTurf('match', '@greedy', '@random', '--games', '2', '--db', 'later.db');
runTurf('report', '--replays', '5', '--db', 'later.db', '-o', 'later.html');
const externalResults = new DatabaseSync(join(temporaryDirectory, 'external.db'));
externalResults.exec("UPDATE runs SET referee = 'mock', referee_digest = 'mock'");
externalResults.prepare('UPDATE replays SET replay = ?').run(HTML_INJECTION);
externalResults.close();
runTurf('report', '--db', 'external.db', '-o', 'external.html');

testPage('renders ratings, training curves and the newest run', 'report.html', async (page) => {
  const text = await getText(page, '#report');
  assert.ok(text.includes(`${match.wins}-${match.draws}-${match.losses}`));
  assert.match(text, /1\. @planner/);
  for (const title of ['SPRT of 0 against 5', 'By map', 'Turn times', 'Entropy', 'Elo against', 'with 95%']) {
    const colorCount = await page.$eval(`canvas[aria-label*="${title}" i]`, (element) => {
      const canvas = /** @type {HTMLCanvasElement} */ (element);
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
      return new Set(new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size;
    });
    assert.ok(colorCount > 10, `${title} is blank`);
  }
});

testPage('expands an older run on click and escapes bot output', 'report.html', async (page) => {
  await page.click('summary::-p-text(Run 1:)');
  await page.waitForSelector('::-p-text("Forfeits (2 of 2)")');
  assert.ok((await getText(page, '#report pre')).includes(HTML_INJECTION));
  assert.equal(await page.$('img'), null);
});

testPage('opens a loss by keyboard, and returns the focus to its link', 'report.html', async (page) => {
  const seed = (await getText(page, 'tr:has(a)')).match(/seed (\d+)/)?.[1];
  const followBackLink = async () => {
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
  };
  await page.focus('tr a');
  const expectedScrollY = await page.evaluate(() => scrollY);
  for (const goBack of [followBackLink, () => page.evaluate(() => history.back())]) {
    await page.keyboard.press('Enter');
    await page.waitForSelector('#viewer:not([hidden])');
    assert.match(await getText(page, '#seed'), new RegExp(`^Seed ${seed},`));
    await page.keyboard.press('ArrowRight');
    assert.match(await getText(page, '#turn'), /^Turn 2 of/);
    await goBack();
    await page.waitForSelector('#viewer[hidden]');
    assert.ok(await page.$eval('tr a', (link) => link === document.activeElement));
    assert.equal(await page.evaluate(() => scrollY), expectedScrollY);
  }
});

testPage('long names keep distinct labels and cause no overflow on a phone', 'report.html', async (page) => {
  await page.click('summary::-p-text(Run 2:)');
  await page.waitForSelector('#report pre');
  assert.equal(await hasHorizontalOverflow(page), false);
  const labelLists = /** @type {string[][]} */ (await page.evaluate(`Object.values(Chart.instances).map(({ data }) =>
    (data.labels.length > 0 ? data.labels : data.datasets.map(({ label }) => label)))`));
  const shortenedLists = labelLists.filter((labels) => labels.some((label) => label.endsWith('/v1')));
  assert.ok(shortenedLists.length >= 2, 'expected the names in a ratings chart and in a legend');
  for (const labels of shortenedLists) assert.ok(labels.some((label) => label.endsWith('/v2')) && labels.every(({ length }) => length < 40));
  assert.ok((await getTexts(page, 'td')).includes(longNames[1]));
  assert.ok(await page.$$eval('td, td > span', (cells) => cells.every((cell) => cell.scrollWidth <= cell.clientWidth)));

  // Every combination of differences at the start, in the middle and at the end, and one prefix of other names.
  const padding = 'x'.repeat(40);
  const names = Array.from({ length: 16 }, (_, index) => [...index.toString(2).padStart(4, '0')].join(padding));
  names.push(padding, padding + padding);
  const labels = /** @type {string[]} */ (await page.evaluate(`shortenLabels(${JSON.stringify(names)}, 25)`));
  assert.equal(new Set(labels).size, names.length);
  assert.ok(labels.every(({ length }) => length < 30));
}, PHONE_VIEWPORT);

testPage('charts the score of each side of a run, and of one bot against all', 'report.html', async (page) => {
  /** @type {(botName: string) => Promise<{score: number, ends: number[], note: string}[]>} */
  const readTotals = async (botName) => /** @type {any} */ (await page.evaluate(`Object.values(Chart.instances)
    .filter(({ canvas }) => canvas.ariaLabel.startsWith('By map and seat: the score of ${botName},'))
    .map(({ data, scales }) => ({ score: data.datasets[0].data[0], ends: data.datasets[1].data[0], note: scales.notes.ticks[0].label }))`));
  const [[first], [second]] = [await readTotals('@greedy'), await readTotals('@planner')];
  const toText = (/** @type {number[]} */ fractions) => fractions.map((fraction) => fraction.toFixed(6));
  assert.deepEqual(toText([first.score, ...first.ends].map((percent) => percent / 100)), toText([match.score, match.score_lower, match.score_upper]));
  assert.equal(Math.round(first.score + second.score), 100);
  assert.ok(first.note.endsWith(`% of ${match.games}`));
  await page.click('summary::-p-text(Bot @greedy)');
  await page.waitForFunction(() => document.querySelectorAll('canvas[aria-label*="score of @greedy,"]').length === 2);
  assert.ok((await readTotals('@greedy'))[1].note.endsWith(`% of ${match.games + 2}`));
});

testPage('a saved link opens the same game in a later report, or gives a message', 'report.html#game=4', async (page) => {
  assert.match(await getText(page, '#report-message'), /does not identify a game/);
  await page.click('tr a');
  await page.waitForSelector('#viewer:not([hidden])');
  const expectedTitle = await getTexts(page, '#result, #seed');
  await page.evaluate(() => location.assign(location.href.replace('report.html', 'later.html')));
  await page.waitForFunction(() => location.pathname.endsWith('later.html') && document.querySelector('#viewer:not([hidden])'));
  assert.deepEqual(await getTexts(page, '#result, #seed'), expectedTitle);
  await page.evaluate(() => location.assign('#game=3-0-0-ff'));
  await page.waitForSelector('#report-message:not([hidden])');
  assert.match(await getText(page, '#report-message'), /turf report --run 3/);
});

testPage("shows an external referee's log as text", 'external.html', async (page) => {
  await page.click('tr a');
  await page.waitForSelector('#log:not([hidden])');
  assert.equal(await getText(page, '#log-text'), HTML_INJECTION);
  await page.click('#log a');
  await page.waitForSelector('#report:not([hidden])');
});
