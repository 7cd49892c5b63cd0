// A classic script, for what must be in place before the first paint.

// The wrong theme never flashes.
try {
  const { theme, fourColour } = JSON.parse(localStorage.getItem("bspoker.settings") ?? "{}");
  Object.assign(document.documentElement.dataset, { theme, fourColour });
} catch {
  // Storage is blocked, so the defaults stand.
}

// A button is on show before the page's modules have run, so the last tap waits for them.
{
  /** @type {HTMLButtonElement | undefined} */
  let tapped;
  /** @param {Event} event */
  const hold = (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    // Loading that is stopped ends in "complete" too, with no other event.
    if (!button || document.readyState === "complete") return;
    tapped = button;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", hold, true);
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, true);
    tapped?.click();
  });
}

// Few visits need this one, so it is not part of every page's weight.
addEventListener("focusin", async ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.type === "number")) return;
  target.addEventListener("beforeinput", (await import("./any-digits.js")).typeWesternDigits);
});
