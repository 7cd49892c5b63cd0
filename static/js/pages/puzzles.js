// The day's puzzles: sharing a result.

import { toast } from "../lib/announcer.js";
import { copyField } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

document.querySelector("#share")?.addEventListener("click", async () => {
  const isCopied = await copyField(find("#share-text", HTMLTextAreaElement));
  toast(
    isCopied
      ? gettext("Copied. Paste it wherever you like.")
      : gettext("The text is selected: copy it from there."),
  );
});
