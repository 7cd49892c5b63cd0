import { toast } from "./announcer.js";
import { gettext } from "./i18n.js";

/** Copy a field's link. Plain HTTP has no clipboard API. @param {HTMLInputElement} field */
export async function copyLink(field) {
  field.select();
  const isCopied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    ));
  toast(isCopied ? gettext("Link copied.") : gettext("The link is selected: copy it from there."));
}
