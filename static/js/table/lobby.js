// Before a game: the invite, the seats, and the host's controls.

/** @import { Room } from "./room.js" */

import { copyLink } from "../lib/clipboard.js";
import { find } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";
import { HouseRules } from "./house-rules.js";
import { mountRuleWords } from "./rule-words.js";

/** @param {Room} room */
export function mountLobby(room) {
  const start = find("#start", HTMLButtonElement);
  const addBot = find("#add-bot", HTMLFormElement);
  const level = find("select", HTMLSelectElement, addBot);
  const rules = new HouseRules(room);
  mountRuleWords(room);
  start.addEventListener("click", async () => {
    if (await rules.areAsMeant()) room.ask({ type: "start" });
  });
  onSubmit(addBot, () => room.ask({ type: "add_bot", level: level.value }));
  for (const invite of document.querySelectorAll(".invite")) mountInvite(invite);

  let hasPrograms = false;
  room.onState(({ phase, seats, max_seats, standing, listed, name }) => {
    for (const link of document.querySelectorAll("[data-about]")) {
      link.toggleAttribute("hidden", !(standing || room.isHost));
      link.textContent = standing
        ? gettext("Standings and games")
        : gettext("Name, list or keep this table");
    }
    find("#listed").hidden = !listed;
    find("#report-name").hidden = !(listed && name) || room.isHost;
    if (phase !== "lobby") return;
    const counts = { taken: seats.length, most: max_seats };
    find("#seat-count").textContent = gettext("%(taken)s of %(most)s", counts);
    addBot.hidden = !room.isHost;
    if (room.isHost && !hasPrograms) import("./programs.js").then((m) => m.mountPrograms(room));
    hasPrograms ||= room.isHost;
    find("button", HTMLButtonElement, addBot).disabled = !room.may("add_bot");
    find("#take-seat").hidden = !room.may("join");
    start.hidden = !room.isHost;
    start.disabled = !room.may("start");
    find("#lobby-status").textContent = status(room);
  });
}

/** @param {Room} room */
function status(room) {
  const { seats, host, you } = room.state;
  if (room.may("start")) return "";
  if (room.isHost) return gettext("Invite a friend or add a bot to start.");
  if (room.may("join")) return "";
  if (!room.yourSeat && !you.has_next_seat)
    return gettext("Every seat is taken. You are watching.");
  if (host === null) return gettext("Waiting for a host.");
  return gettext("Waiting for %(name)s to start.", { name: seats[host].label });
}

/** @param {Element} invite */
function mountInvite(invite) {
  const link = find("input", HTMLInputElement, invite);
  const share = find("[data-share]", HTMLElement, invite);
  find("[data-copy]", HTMLElement, invite).addEventListener("click", () => copyLink(link));
  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    const text = gettext("Come and play BS Poker with me.");
    navigator.share({ text, url: link.value }).catch((error) => {
      if (error.name !== "AbortError") copyLink(link);
    });
  });
}
