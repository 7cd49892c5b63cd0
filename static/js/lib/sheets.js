// Dialogs, one at a time. A button with data-opens="ID" opens one, and Back closes it.

import { find } from "./dom.js";

let isDroppingEntry = false;

/** @param {string} id */
export function openSheet(id) {
  closeSheet();
  const sheet = find(`#${id}`, HTMLDialogElement);
  if (!sheet.open) sheet.showModal();
  matchHistory();
  sheet.dispatchEvent(new Event("shown"));
}

export function closeSheet() {
  const sheet = document.querySelector("dialog:modal");
  if (sheet instanceof HTMLDialogElement) sheet.close();
}

export function isSheetOpen() {
  return document.querySelector("dialog:modal") !== null;
}

/** Keeps one entry in the history for Back to use, only while there is a sheet to close. */
function matchHistory() {
  const isWanted = document.querySelector(":modal [data-closes]") !== null;
  if (isDroppingEntry || isWanted === (history.state === "sheet")) return;
  isDroppingEntry = !isWanted;
  if (isWanted) history.pushState("sheet", "");
  else history.back();
}

addEventListener("popstate", () => {
  if (!isDroppingEntry) closeSheet();
  isDroppingEntry = false;
  matchHistory();
});
document.addEventListener("close", matchHistory, true);
// A reload, or Back from another page, can land on the entry of a sheet that is no longer open.
matchHistory();

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const id = target.closest("[data-opens]")?.getAttribute("data-opens");
  const isBackdrop = target.matches("dialog:modal");
  if (id) openSheet(id);
  else if (isBackdrop || target.closest("[data-closes]")) closeSheet();
});
