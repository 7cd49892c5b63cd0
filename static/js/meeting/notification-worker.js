// A service worker with one job: a tap on a notification shows the page that raised it.

addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

/** @param {string} url */
async function show(url) {
  const { clients } = /** @type {any} */ (self);
  /** @type {{url: string, focus(): Promise<unknown>}[]} */
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  // The queue's page has gone on to its table by now.
  const page = pages.find((each) => each.url === url) ?? pages[0];
  await (page ? page.focus() : clients.openWindow(url));
}
