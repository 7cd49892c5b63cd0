// At a bot table: your place in the queue, its offers, and the notice that someone wants a game.

/** @import { Frame, Offer, Passed, Playing, StandingBy } from "../protocol" */
/** @import { Room } from "../table/room.js" */

import { toast } from "../lib/announcer.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { changeSettings, followSettings, settings } from "../lib/settings.js";
import { Socket } from "../lib/socket.js";
import { notes, showNote } from "./note.js";
import {
  followPeopleOnly,
  mountQueueSettings,
  rememberedQueueing,
  rememberQueueing,
  withPeopleOnly,
} from "./preferences.js";

export class Meeting {
  #room;
  /** @type {Socket | undefined} */
  #queue;
  /** @type {Socket | undefined} */
  #lookout;
  /** What the queue last said. @type {StandingBy | Offer | Passed | Playing | undefined} */
  #place;
  #isQueued;
  #acceptsFirstOffer = false;
  #seekers = 0;
  // Those whom you have just declined are not announced again.
  #seekersDeclined = 0;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    // Bots taken from the queue keep you in it.
    this.#isQueued = rememberedQueueing() ?? room.state.mode === "quick";
    mountQueueSettings();
    followPeopleOnly(() => this.#queue);
    room.onState(() => this.#update());
    followSettings(() => this.#update());
  }

  #update() {
    const { state, yourSeat } = this.#room;
    const playsBots = state.against_bots && yourSeat !== undefined && yourSeat.away !== "left";
    find("#queue-settings").hidden = !playsBots;
    const queuePath = withPeopleOnly(`rooms/${state.code}/queue/`);
    this.#queue = this.#openIf(playsBots && this.#isQueued, this.#queue, queuePath);
    this.#lookout = this.#openIf(playsBots && settings.seekers, this.#lookout, "seekers/");
    if (!this.#lookout) this.#seekers = 0;
    showNote(playsBots ? this.#note() : undefined, () => this.#room.now());
  }

  #note() {
    const place = this.#place;
    const leave = () => this.#decline();
    if (place?.type === "playing") return notes.playing(() => location.assign(place.url), leave);
    if (place?.type === "standing_by") return notes.queued(leave);
    if (place?.type === "offer") {
      return notes.offer(place, () => this.#queue?.send({ type: "accept" }), leave);
    }
    if (this.#isQueued) return undefined;
    if (this.#seekers > this.#seekersDeclined) {
      const turnOff = () => {
        changeSettings({ seekers: false });
        toast(gettext("You can turn these notices on again in the menu."));
      };
      return notes.seekers(this.#seekers, () => this.#join(true), turnOff);
    }
    return place && notes.passed(() => this.#join(false), leave);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (frame.type === "matched") {
      this.#queue?.end();
      location.assign(frame.url);
    } else if (frame.type === "error") {
      toast(frame.message);
    } else if (frame.type === "seekers") {
      this.#seekers = frame.count;
      this.#seekersDeclined = Math.min(this.#seekersDeclined, frame.count);
    } else if (frame.type === "passed") {
      this.#setQueued(false, frame);
    } else if (frame.type === "offer" || frame.type === "standing_by" || frame.type === "playing") {
      const isAccepted = this.#acceptsFirstOffer && frame.type === "offer";
      if (isAccepted) this.#queue?.send({ type: "accept" });
      this.#acceptsFirstOffer = false;
      this.#place = isAccepted ? { ...frame, ends_at: null } : frame;
    }
    this.#update();
  }

  /** @param {boolean} acceptsFirstOffer For a tap that has already said yes to playing now. */
  #join(acceptsFirstOffer) {
    this.#acceptsFirstOffer = acceptsFirstOffer;
    this.#setQueued(true);
  }

  #decline() {
    this.#queue?.send({ type: "decline" });
    const offered = this.#place?.type === "offer" ? this.#place.people.length : 0;
    this.#seekersDeclined = Math.max(this.#seekers, offered);
    this.#setQueued(false);
  }

  /** @param {boolean} isQueued @param {Passed} [place] */
  #setQueued(isQueued, place) {
    this.#isQueued = isQueued;
    this.#place = place;
    rememberQueueing(isQueued);
    this.#update();
  }

  /** @param {boolean} isWanted @param {Socket | undefined} socket @param {string} path */
  #openIf(isWanted, socket, path) {
    if (!isWanted) return void socket?.end();
    if (socket) return socket;
    const isQueue = path !== "seekers/";
    return new Socket(
      find("#meeting").dataset.sockets + path,
      find("#outage").dataset.upUrl ?? "",
      {
        onFrame: (frame) => this.#receive(frame),
        // With no socket you are in no queue, and no offer stands.
        onDown: () => isQueue && this.#forgetPlace(),
        onRefused: () => isQueue && this.#setQueued(false),
      },
    );
  }

  #forgetPlace() {
    this.#place = undefined;
    this.#update();
  }
}
