// The browser's own notifications, for a page that is in the background.

import { settings } from "../lib/settings.js";

// With one tag, each replaces the last, whichever tab raised it.
const TAG = "meeting";
const WORKER = new URL("./notification-worker.js", import.meta.url);

// Not over plain HTTP, nor in an iPhone's browser.
export const canNotify = "Notification" in window && isSecureContext;

export function isNotifying() {
  return canNotify && settings.notify && Notification.permission === "granted";
}

/** @param {string} text */
export async function notify(text) {
  if (!(document.hidden && isNotifying())) return;
  const options = { tag: TAG, renotify: true };
  try {
    const notification = new Notification(text, options);
    notification.addEventListener("click", () => {
      focus();
      notification.close();
    });
  } catch {
    // Android lets only a service worker raise one.
    const worker = await activeWorker();
    await worker.showNotification(text, { ...options, data: location.href });
  }
}

async function activeWorker() {
  const registration = await navigator.serviceWorker.register(WORKER);
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    await new Promise((changed) => worker?.addEventListener("statechange", changed));
  }
  return registration;
}
