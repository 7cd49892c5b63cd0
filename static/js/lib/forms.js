// Forms whose fields are named after the keys of an object.

/** @param {HTMLFormElement} form @param {object} values */
export function showValues(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = value;
    else if (field && "value" in field) field.value = String(value ?? "");
  }
}

/** @param {HTMLFormElement} form @param {(name: string, value: string | boolean) => void} change */
export function onFieldChange(form, change) {
  form.addEventListener("change", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    change(field.name, field.type === "checkbox" ? field.checked : field.value);
  });
}

/** @param {HTMLFormElement} form @param {() => unknown} submit */
export function onSubmit(form, submit) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}
