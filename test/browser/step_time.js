// Benchmark of the viewer's render time per turn. Usage: node test/browser/step_time.js PAGE.html
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser, temporaryDirectory, withPage } from './harness.js';

copyFileSync(process.argv[2], join(temporaryDirectory, 'game.html'));
const browser = await launchBrowser('Chromium');
await withPage(browser, 'game.html#overlay=Arrival+times', async (page) => {
  const times = await page.evaluate(async () => {
    const board = /** @type {HTMLCanvasElement} */ (document.querySelector('#board'));
    const durations = [];
    while (document.querySelector('#turn')?.textContent !== 'The end') {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' }));
      // Reading offsetHeight and the pixel data forces synchronous layout and rasterization.
      board.getContext('2d')?.getImageData(0, 0, document.body.offsetHeight > 0 ? 1 : 2, 1);
      durations.push(performance.now() - start);
    }
    return durations.sort((a, b) => a - b);
  });
  const [median, p99, maximum] = [0.5, 0.99, 1].map((quantile) => times[Math.ceil(quantile * times.length) - 1].toFixed(1));
  console.log(`${times.length} steps: median ${median} ms, 99% within ${p99} ms, worst ${maximum} ms`);
});
await browser.close();
