// The chat: a sheet on a phone, and a panel beside the table where there is room.

/** @import { ChatLine } from "../protocol" */
/** @import { PersonSheet } from "./person.js" */
/** @import { Room } from "./room.js" */

import { nameTag } from "../components/people.js";
import { announce } from "../lib/announcer.js";
import { button, el, find, keyedChildren, redraw } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { gettext } from "../lib/i18n.js";
import { closeSheet } from "../lib/sheets.js";
import { play } from "../lib/sound.js";

const KEPT_LINES = 100;
const REMARK_MS = 4000;
// The same query as in room.css.
const roomy = matchMedia("(min-width: 60rem) and (min-height: 36rem)");

export class Chat {
  /** What each player has just said, for the felt. @type {Map<number | null, string>} */
  remarks = new Map();
  /** @type {Map<string, ChatLine>} */
  #lines = new Map();
  #sheet = find("#chat", HTMLDialogElement);
  #log = find("#chat-log");
  #field = find("#chat-text", HTMLInputElement);
  #unread = 0;
  #room;
  #people;

  /** @param {Room} room @param {PersonSheet} people */
  constructor(room, people) {
    this.#room = room;
    this.#people = people;
    room.onChat((lines) => this.#receive(lines));
    room.onState(() => this.#draw());
    onSubmit(find("#chat-form", HTMLFormElement), () => this.#send());
    for (const reaction of find("#reactions").children) {
      reaction.addEventListener("click", async () => {
        if (await room.ask({ type: "chat", text: reaction.textContent })) closeSheet();
      });
    }
    this.#sheet.addEventListener("shown", () => this.#onShown());
    roomy.addEventListener("change", () => this.#dock());
    this.#dock();
  }

  #dock() {
    this.#sheet.close();
    this.#sheet.open = roomy.matches; // Unlike show(), this leaves the focus where it is.
  }

  #onShown() {
    this.#unread = 0;
    this.#room.refresh();
    this.#log.scrollTop = this.#log.scrollHeight;
    // On a touch screen the keyboard would cover the reactions.
    if (matchMedia("(pointer: fine)").matches) this.#field.focus();
  }

  async #send() {
    const text = this.#field.value;
    if (!text.trim()) return;
    this.#field.value = "";
    if (!(await this.#room.ask({ type: "chat", text }))) this.#field.value ||= text;
  }

  /** @param {ChatLine[]} lines */
  #receive(lines) {
    for (const line of lines) {
      const isNews = !this.#lines.has(String(line.id)) && this.#room.now() - line.at < REMARK_MS;
      this.#lines.set(String(line.id), line);
      if (isNews) this.#pointOut(line);
    }
    const kept = [...this.#lines].sort(([, a], [, b]) => a.id - b.id).slice(-KEPT_LINES);
    this.#lines = new Map(kept);
    this.#room.refresh();
  }

  /** @param {ChatLine} line */
  #pointOut({ player, name, text }) {
    this.remarks.set(player, text);
    setTimeout(() => {
      if (this.remarks.get(player) === text) this.remarks.delete(player);
      this.#room.refresh();
    }, REMARK_MS);
    if (player === this.#room.state?.you.player) return;
    if (!this.#sheet.open) this.#unread++;
    announce(gettext("%(name)s says: %(text)s", { name, text }));
    play("chat");
  }

  #draw() {
    const { you } = this.#room.state;
    const log = this.#log;
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 20;
    const lines = [...this.#lines.values()].filter(({ player }) => !you.muted.includes(player));
    const keys = lines.map(({ id }) => String(id));
    keyedChildren(log, keys, () => el("li")).forEach((item, index) => {
      const { player, name, text } = lines[index];
      const author = this.#room.members.find((each) => each.player === player);
      const open = () => this.#people.openPlayer(player, name);
      item.toggleAttribute("data-yours", player === you.player);
      redraw(item, [author?.label], () => {
        const line = button(nameTag(author ?? { name, label: name }), open, { class: "chat-line" });
        line.append(el("span", { class: "chat-words", dir: "auto" }, text));
        return [line];
      });
    });
    if (isAtEnd) log.scrollTop = log.scrollHeight;
    find("#unread").textContent = this.#unread ? String(this.#unread) : "";
  }
}
