// Entry point of the single-game page.
loadPageData().then((replay) => new Viewer(replay));
