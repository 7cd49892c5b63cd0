// What you can do about one person: mute or report them and, as host, remove or replace them.

/** @import { Request } from "../protocol" */
/** @import { Room } from "./room.js" */

import { toast } from "../lib/announcer.js";
import { button, find, redraw } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";
import { closeSheet, openSheet } from "../lib/sheets.js";

/**
 * The author of a chat line may have left the room, and then has no member's `id`.
 * @typedef {{id?: number, player: number | null, label: string}} Subject
 */

/** @type {Subject} */
const NOBODY = { player: null, label: "" };

export class PersonSheet {
  #room;
  #subject = NOBODY;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    room.onState(() => {
      this.#subject = room.members.find(({ id }) => id === this.#subject.id) ?? this.#subject;
      this.#draw();
    });
    const sheet = find("#person", HTMLDialogElement);
    sheet.addEventListener("close", () => {
      if (!sheet.open) this.#subject = NOBODY; // Or a player who is deleted later would stay named.
      this.#draw();
    });
    find("#mute").addEventListener("click", () => {
      const { player } = this.#subject;
      if (player !== null) room.ask({ type: "mute", player, muted: !this.#isMuted });
    });
    find("#remove").addEventListener("click", () => {
      const { id } = this.#subject;
      if (id !== undefined) this.#ask({ type: "remove", member: id });
    });
    onSubmit(find("#report", HTMLFormElement), () => this.#report());
  }

  /** @param {number} id */
  openMember(id) {
    const member = this.#room.members.find((each) => each.id === id);
    if (member) this.#open(member);
  }

  /** @param {number} player @param {string} label */
  openPlayer(player, label) {
    this.#open(this.#room.members.find((each) => each.player === player) ?? { player, label });
  }

  /** @param {Subject} subject */
  #open(subject) {
    if (subject.player === this.#room.state.you.player) return openSheet("rename");
    this.#subject = subject;
    find("#report", HTMLFormElement).reset();
    this.#draw();
    openSheet("person");
  }

  get #isMuted() {
    return this.#room.state.you.muted.some((player) => player === this.#subject.player);
  }

  #draw() {
    const { state } = this.#room;
    const { id, player, label } = this.#subject;
    const hasPlayer = player !== null; // A bot has none, nor has a deleted player's seat.
    const seat = state.seats.find((each) => each.id === id);
    const heirs = seat && state.you.may_hand_over.includes(seat.id) ? state.watchers : [];
    find("#person-title").textContent = label;
    find("#bot-note").hidden = seat?.kind !== "bot";
    find("#mute").hidden = !hasPlayer;
    find("#mute").textContent = this.#isMuted ? gettext("Unmute") : gettext("Mute their chat");
    find("#report").hidden = !hasPlayer;
    find("#remove").hidden = !state.you.may_remove.some((each) => each === id);
    find("#remove-note").hidden = !hasPlayer || find("#remove").hidden;
    redraw(find("#heirs"), [id, heirs], () =>
      heirs.flatMap(({ id: to, label: name }) =>
        [false, true].map((same_person) =>
          button(
            same_person
              ? gettext("%(name)s is the same person: hand over the score too", { name })
              : gettext("Hand this seat to %(name)s", { name }),
            () => seat && this.#ask({ type: "hand_over", member: seat.id, to, same_person }),
          ),
        ),
      ),
    );
  }

  async #report() {
    const reason = find("#report-reason", HTMLInputElement).value;
    const { player } = this.#subject;
    if (player !== null && (await this.#ask({ type: "report", player, reason }))) {
      toast(gettext("Reported. A moderator will see the chat and the game."));
    }
  }

  /** @param {Request} request */
  async #ask(request) {
    const isAccepted = await this.#room.ask(request);
    if (isAccepted) closeSheet();
    return isAccepted;
  }
}
