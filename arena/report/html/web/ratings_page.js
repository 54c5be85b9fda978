// Entry point of the ratings page, which reloads its own file while a league rewrites it.

const MS_PER_SECOND = 1000;

/** @param {RatingsData} ratings */
function showRatings({ summary, section, refreshSeconds }) {
  getElement('report-summary', HTMLElement).textContent = summary;
  addSection(getElement('report', HTMLElement), section);

  // The browser's own scroll restoration runs before the page data is decoded, when the page is still empty.
  history.scrollRestoration = 'manual';
  const scrollers = [document.documentElement, ...document.querySelectorAll('.scroll-container')];
  scrollers.forEach((scroller, index) => scroller.scrollTo(history.state?.scrollOffsets?.[index] ?? {}));
  if (refreshSeconds === 0) return;
  setTimeout(() => {
    history.replaceState({ scrollOffsets: scrollers.map(({ scrollLeft, scrollTop }) => ({ left: scrollLeft, top: scrollTop })) }, '');
    location.reload();
  }, refreshSeconds * MS_PER_SECOND);
}

loadPageData().then(showRatings);
