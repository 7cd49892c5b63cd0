// Dialogs, one at a time. A button with data-opens="ID" opens one.

import { find } from "./dom.js";

/** @param {string} id */
export function openSheet(id) {
  closeSheet();
  const sheet = find(`#${id}`, HTMLDialogElement);
  if (!sheet.open) sheet.showModal();
  sheet.dispatchEvent(new Event("shown"));
}

export function closeSheet() {
  const sheet = document.querySelector("dialog:modal");
  if (sheet instanceof HTMLDialogElement) sheet.close();
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const id = target.closest("[data-opens]")?.getAttribute("data-opens");
  const isBackdrop = target.matches("dialog:modal");
  if (id) openSheet(id);
  else if (isBackdrop || target.closest("[data-closes]")) closeSheet();
});
