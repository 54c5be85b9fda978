// Runs turf in a temporary directory and opens the generated pages in Chromium or Firefox, as the system installed them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';

/** @typedef {import('puppeteer-core').Page} Page */

export const LAPTOP_VIEWPORT = { width: 1280, height: 800 };
export const PHONE_VIEWPORT = { width: 390, height: 844 };
export const HTML_INJECTION = '</script><img src=x onerror="document.title=1"><!--';

/** @type {Record<string, {variable: string, program: string, options: import('puppeteer-core').LaunchOptions}>} */
export const BROWSERS = {
  // Chromium's sandbox cannot start as root, which CI containers run as.
  Chromium: { variable: 'CHROMIUM', program: 'chromium', options: { args: ['--no-sandbox', '--disable-gpu', '--disable-quic'] } },
  Firefox: { variable: 'FIREFOX', program: 'firefox-esr', options: { browser: 'firefox' } },
};
// Generous, for a loaded machine.
const TIMEOUT_MS = 120000;

export const temporaryDirectory = mkdtempSync(join(tmpdir(), 'turf-pages-'));
process.on('exit', () => rmSync(temporaryDirectory, { recursive: true }));

/** @param {string[]} args */
export function runTurf(...args) {
  const executable = fileURLToPath(new URL('../../build/turf', import.meta.url));
  return execFileSync(executable, args, { cwd: temporaryDirectory, encoding: 'utf8', stdio: 'pipe' });
}

/** @param {string} name a key of BROWSERS */
export function launchBrowser(name) {
  const { variable, program, options } = BROWSERS[name];
  const executablePath = execFileSync('which', [process.env[variable] ?? program], { encoding: 'utf8' }).trim();
  return puppeteer.launch({ executablePath, timeout: TIMEOUT_MS, ...options });
}

/**
 * Opens a page and runs `callback` on it. Fails if the page logs an error or requests a URL outside the directory.
 * @param {import('puppeteer-core').Browser} browser
 * @param {string} relativeUrl a file name in temporaryDirectory, with an optional hash
 * @param {(page: Page) => Promise<void>} callback
 */
export async function withPage(browser, relativeUrl, callback, viewport = LAPTOP_VIEWPORT) {
  const page = await browser.newPage();
  await page.setViewport(viewport);
  page.setDefaultTimeout(TIMEOUT_MS);
  const [file, hash = ''] = relativeUrl.split('#');
  const url = pathToFileURL(join(temporaryDirectory, file)).href;
  const directoryUrl = pathToFileURL(temporaryDirectory).href;
  /** @type {string[]} */
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('request', (request) => ![directoryUrl, 'data:'].some((prefix) => request.url().startsWith(prefix)) && errors.push(request.url()));
  try {
    await page.goto(`${url}#${hash}`);
    await page.waitForSelector('main:not([hidden]) .card:has(h2, h3)');
    await callback(page);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

/** @param {Page} page */
export function hasHorizontalOverflow(page) {
  return page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
}

/**
 * Returns the rendered text of each matching element.
 * @param {Page} page
 * @param {string} selector
 */
export function getTexts(page, selector) {
  return page.$$eval(selector, (elements) => elements.map((element) => /** @type {HTMLElement} */ (element).innerText));
}

/**
 * @param {Page} page
 * @param {string} selector
 */
export async function getText(page, selector) {
  return (await getTexts(page, selector))[0];
}

/**
 * Whether the first matching element is entirely inside the window, and no other element clips or covers it.
 * @param {Page} page
 * @param {string} selector
 */
export function isFullyVisible(page, selector) {
  return page.$eval(selector, (element) => {
    const insetPx = 4;
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [[left + insetPx, top + insetPx], [right - insetPx, bottom - insetPx]]
      .every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
  });
}
