// The odds page's slider, which reads every chart at one number of cards.

import { find } from "../lib/dom.js";

const slider = find("#cards-in-play", HTMLInputElement);

function draw() {
  const cards = slider.value;
  const cells = document.querySelectorAll(`tr[data-cards="${cards}"] td`);
  find("#cards-shown").textContent = cards;
  document.querySelectorAll(".curve").forEach((curve, index) => {
    find(".curve-reading", HTMLElement, curve).textContent = cells[index].textContent;
    const marker = find(".curve-marker", SVGLineElement, curve);
    marker.setAttribute("x1", cards);
    marker.setAttribute("x2", cards);
  });
}

slider.addEventListener("input", draw);
// After Back, the browser restores the slider once scripts have run, and fires no input event.
addEventListener("pageshow", draw);
