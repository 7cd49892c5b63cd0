// Meeting people from a game against bots. Other games never load the code for it.

/** @import { Room } from "./room.js" */

/** @param {Room} room */
export function mountMeeting(room) {
  let isWanted = document.querySelector("#meeting") !== null;
  room.onState(async (state) => {
    if (!(isWanted && state.against_bots)) return;
    isWanted = false;
    const { Meeting } = await import("../meeting/meeting.js");
    new Meeting(room);
  });
}
