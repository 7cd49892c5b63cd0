// Keeps the screen on during a game, as a phone would otherwise lock while the others think.

/** @import { Room } from "./room.js" */

// A table with no clock waits for ever, and a forgotten phone should not.
const LONGEST_WAIT_MS = 5 * 60_000;

/** @param {Room} room */
export function mountWakeLock(room) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let isWanted = false;
  let idle = 0;
  let pending = Promise.resolve();

  async function apply() {
    const isHeld = lock && !lock.released;
    if (isHeld && !isWanted) await lock?.release();
    if (!isHeld && isWanted && !document.hidden) lock = await navigator.wakeLock?.request("screen");
  }

  /** A refusal, as in battery saving, changes nothing else. @param {boolean} wanted */
  function want(wanted) {
    isWanted = wanted;
    pending = pending.then(apply).catch(() => {});
  }

  function renew() {
    clearTimeout(idle);
    idle = setTimeout(() => want(false), LONGEST_WAIT_MS);
    want(room.state?.phase === "bidding" || room.state?.phase === "reveal");
  }

  room.onState(renew);
  // A hidden page loses its lock, and Safari gives the first one only to a tap.
  document.addEventListener("visibilitychange", renew);
  document.addEventListener("click", renew);
}
