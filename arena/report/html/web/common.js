// Helpers shared by both pages: data decoding, and DOM construction that never parses strings as HTML.

/**
 * Inverse of encodePageData in page.cpp: decodes base64, inflates, and parses the JSON.
 * @param {string} encoded
 * @returns {Promise<any>}
 */
function decodePageData(encoded) {
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}

/**
 * @template {HTMLElement} ElementType
 * @param {string} id
 * @param {new () => ElementType} elementType
 * @returns {ElementType}
 */
function getElement(id, elementType) {
  const element = document.getElementById(id);
  if (!(element instanceof elementType)) throw new Error(`Expected an ${elementType.name} with id "${id}"`);
  return element;
}

/** @returns {Promise<any>} */
function loadPageData() {
  return decodePageData(getElement('data', HTMLScriptElement).text);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Parses the URL hash, for example #turn=12. */
function getHashParameters() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {number} fraction from 0 to 1 */
function formatPercent(fraction, decimalCount = 0) {
  return `${(100 * fraction).toFixed(decimalCount)}%`;
}

/**
 * Shortens labels to about maxLength characters, so that different labels remain different. Removes the middle, but
 * keeps the first difference between labels that would then be equal. As a last resort, appends the 1-based index.
 * @param {string[]} labels
 * @param {number} maxLength
 */
function shortenLabels(labels, maxLength) {
  const codePoints = labels.map((label) => [...label]);
  /** @param {string[]} shortened @param {number} index */
  const findCollisions = (shortened, index) =>
    codePoints.filter((_, other) => shortened[other] === shortened[index] && labels[other] !== labels[index]);
  const halfLength = Math.floor((maxLength - 1) / 2);
  const elided = codePoints.map((label) =>
    (label.length > maxLength ? [...label.slice(0, halfLength), '\u2026', ...label.slice(-halfLength)] : label).join(''));
  const quarterLength = Math.floor(halfLength / 2);
  const excerpts = codePoints.map((label, index) => {
    const collisions = findCollisions(elided, index);
    if (collisions.length === 0) return elided[index];
    const difference = label.findIndex((character, offset) => collisions.some((other) => other[offset] !== character));
    const start = Math.max(quarterLength, (difference < 0 ? label.length : difference) - quarterLength);
    const end = start + maxLength - quarterLength - 2;
    return [...label.slice(0, quarterLength), '\u2026', ...label.slice(start, end), end < label.length ? '\u2026' : ''].join('');
  });
  return excerpts.map((excerpt, index) => (findCollisions(excerpts, index).length > 0 ? `${excerpt} #${index + 1}` : excerpt));
}
