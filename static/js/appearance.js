// A classic script, so that it runs before the first paint and the wrong theme never flashes.
try {
  const { theme, fourColour } = JSON.parse(localStorage.getItem("bspoker.settings") ?? "{}");
  Object.assign(document.documentElement.dataset, { theme, fourColour });
} catch {
  // Storage is blocked, so the defaults stand.
}
