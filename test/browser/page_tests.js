// Registers a test once per browser. All test files share one instance of each browser, because a launch takes seconds.
import { after, test } from 'node:test';
import { BROWSERS, LAPTOP_VIEWPORT, launchBrowser, withPage } from './harness.js';

/** @type {Record<string, Promise<import('puppeteer-core').Browser>>} */
const launches = {};
after(() => Promise.allSettled(Object.values(launches).map(async (launch) => (await launch).close())));

/**
 * @param {string} name
 * @param {string} relativeUrl see withPage
 * @param {(page: import('puppeteer-core').Page) => Promise<void>} callback
 */
export function testPage(name, relativeUrl, callback, viewport = LAPTOP_VIEWPORT) {
  for (const browserName of Object.keys(BROWSERS)) {
    test(`${browserName}: ${name}`, async () =>
      withPage(await (launches[browserName] ??= launchBrowser(browserName)), relativeUrl, callback, viewport));
  }
}
