// Setting up two-factor authentication on a phone, which cannot scan its own screen.

import { find } from "../lib/dom.js";

const button = find("#copy-key", HTMLButtonElement);

button.addEventListener("click", () => {
  find("#authenticator_secret", HTMLInputElement).select();
  // The clipboard API is missing over plain HTTP. If this fails too, the key stays selected.
  if (document.execCommand("copy")) button.textContent = button.dataset.copied ?? "";
});
