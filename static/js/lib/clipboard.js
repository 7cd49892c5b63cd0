import { toast } from "./announcer.js";
import { gettext } from "./i18n.js";

/** @param {HTMLInputElement} field */
export async function copyLink(field) {
  const isCopied = await copyField(field);
  toast(isCopied ? gettext("Link copied.") : gettext("The link is selected: copy it from there."));
}

/**
 * Plain HTTP has no clipboard API.
 * @param {HTMLInputElement | HTMLTextAreaElement} field @returns Whether it was copied.
 */
export async function copyField(field) {
  field.select();
  return (
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    ))
  );
}
