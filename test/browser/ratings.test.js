import assert from 'node:assert/strict';
import { getText, runTurf } from './harness.js';
import { testPage } from './page_tests.js';

const SHORT_VIEWPORT = { width: 800, height: 200 };
const SCROLL_OFFSET_PX = 60;

for (const name of ['greedy', 'random']) runTurf('add', name, `@${name}`, '--db', 'league.db');
runTurf('league', '--continuous', '--max-games', '2', '--db', 'league.db', '--page', 'league.html');

testPage('the ratings page reloads itself and keeps its scroll position', 'league.html', async (page) => {
  await page.evaluate((offset) => scrollTo(0, offset), SCROLL_OFFSET_PX);
  await page.waitForNavigation();
  await page.waitForSelector('table');
  assert.match(await getText(page, 'table'), /1\. greedy/);
  assert.equal(await page.evaluate(() => scrollY), SCROLL_OFFSET_PX);
}, SHORT_VIEWPORT);
