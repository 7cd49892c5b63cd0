// Tells the style sheets what they cannot ask for themselves.

import { find } from "../lib/dom.js";

const NARROW_REM = 19;
const root = document.documentElement;

// A media query would have every page download this sheet, needed or not.
new ResizeObserver(() => {
  const rem = Number.parseFloat(getComputedStyle(root).fontSize);
  find("#narrow", HTMLLinkElement).disabled = root.clientWidth >= NARROW_REM * rem;
}).observe(find(".bar"));

/** An on-screen keyboard may cover the foot of the page without making the page shorter. */
function measureKeyboard() {
  const { height, offsetTop, scale } = /** @type {VisualViewport} */ (visualViewport);
  // Zooming in shrinks the view too, but covers nothing.
  const keyboard = Math.max(0, root.clientHeight - height * scale);
  root.style.setProperty("--keyboard", `${keyboard}px`);
  root.style.setProperty("--covered", `${Math.max(0, keyboard - offsetTop)}px`);
}

visualViewport?.addEventListener("resize", measureKeyboard);
visualViewport?.addEventListener("scroll", measureKeyboard);
