// How far this tab has read the chat.

/** The last line that was on show. It outlasts a reload, as a phone may discard a sleeping tab. */
export class ReadMark {
  id = 0;
  #key = `bspoker.read:${location.pathname}`;

  constructor() {
    try {
      this.id = Number(sessionStorage.getItem(this.#key));
    } catch {
      // Storage is blocked, so every earlier line counts as unread.
    }
  }

  /** @param {number} id */
  advance(id) {
    if (id <= this.id) return;
    this.id = id;
    try {
      sessionStorage.setItem(this.#key, String(id));
    } catch {
      // Storage is blocked, so the mark lasts as long as the page.
    }
  }
}
