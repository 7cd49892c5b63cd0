// Ignores a second tap on a form that is on its way. The server copes with any that get through.

// Nothing tells a page that loading was stopped, so a form comes back to life after this long.
const BUSY_MS = 5000;

// On the window, so that a form which another script handles has been marked as such by now.
window.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.hasAttribute("aria-busy")) {
    event.preventDefault();
    return;
  }
  form.setAttribute("aria-busy", "true");
  setTimeout(() => form.removeAttribute("aria-busy"), BUSY_MS);
});

// Back can show this very page again. A tap is then meant as a new form.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) form.removeAttribute("aria-busy");
  for (const field of document.querySelectorAll("form:not([aria-busy]) [name=form_id]")) {
    field.setAttribute("value", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  }
});
