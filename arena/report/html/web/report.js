// Entry point of the report page. The URL hash #game=KEY opens an embedded game; see RunLoss::formatGameKey.

/** @param {string} gameKey */
function describeMissingGame(gameKey) {
  const runId = gameKey.match(/^(\d+)-\d+-\d-[\da-f]+$/)?.[1];
  return runId === undefined
    ? 'This link does not identify a game. It may be from a report of an older version, whose numbering has changed.'
    : `The linked game is not in this report. "turf report --run ${runId}" includes it while it is among that run's worst losses.`;
}

/**
 * @param {string} gameKey
 * @param {RefereeLog} refereeLog
 */
function showLog(gameKey, { title, log }) {
  getElement('log-title', HTMLElement).textContent = title;
  getElement('log-text', HTMLElement).textContent = log;
  const link = getElement('log-download', HTMLAnchorElement);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([log], { type: 'application/octet-stream' }));
  link.download = `game-${gameKey}.log`;
}

/** @param {ReportData} report */
function showReport({ summary, sections, games }) {
  const page = getElement('report', HTMLElement);
  const logPage = getElement('log', HTMLElement);
  const message = getElement('report-message', HTMLElement);
  getElement('report-summary', HTMLElement).textContent = summary;
  getElement('back', HTMLElement).hidden = false;
  for (const gameKey of Object.keys(games)) embeddedGameKeys.add(gameKey);
  for (const section of sections) addSection(page, section);

  /** @type {Viewer | undefined} */
  let viewer;
  /** @type {string | undefined} */
  let currentKey;
  let savedScrollY = 0;
  /** @type {HTMLAnchorElement | null} the link that opened the game */
  let activatedLink = null;
  page.addEventListener('click', ({ target }) => {
    if (target instanceof HTMLAnchorElement) activatedLink = target;
  });
  const applyUrlHash = async () => {
    const requestedKey = getHashParameters().get('game');
    const gameKey = requestedKey !== null && embeddedGameKeys.has(requestedKey) ? requestedKey : undefined;
    message.hidden = requestedKey === null || gameKey !== undefined;
    message.textContent = message.hidden ? '' : describeMissingGame(requestedKey ?? '');
    if (gameKey === currentKey && message.hidden) return;
    if (!currentKey) savedScrollY = scrollY;
    currentKey = gameKey;
    viewer?.close();
    viewer = undefined;
    logPage.hidden = true;
    page.hidden = gameKey !== undefined;
    if (gameKey === undefined) {
      activatedLink?.focus({ preventScroll: true });
      scrollTo(0, message.hidden ? savedScrollY : 0);
      return;
    }
    const game = await decodePageData(games[gameKey]);
    if (gameKey !== currentKey) return;
    logPage.hidden = !('log' in game);
    if (logPage.hidden) viewer = new Viewer(game);
    else showLog(gameKey, game);
    (viewer ? getElement('viewer', HTMLElement) : logPage).focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  addEventListener('hashchange', applyUrlHash);
  return applyUrlHash();
}

loadPageData().then(showReport);
