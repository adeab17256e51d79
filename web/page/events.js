// What has happened to the page, queued for the player's next frame.

/**
 * `PageEvent` in the player has the same list.
 * @typedef {{ kind: "interrupted" | "graphicsLost" | "graphicsRestored" }
 *   | { kind: "fullscreen", fills: boolean }
 *   | { kind: "text", text: string }
 *   | { kind: "key", name: string }
 *   | { kind: "run", path: string }} PageEvent
 */

/** @type {PageEvent[]} */
const queue = [];
let askForFrame = () => {};

/** @param {() => void} ask What asks the player for a frame. */
export function setWake(ask) {
  askForFrame = ask;
}

/** Asks for a frame. The player may be the caller, so that waits until it has returned. */
export function wake() {
  queueMicrotask(() => askForFrame());
}

/** @param {PageEvent} event */
export function post(event) {
  queue.push(event);
  wake();
}

/** The oldest event, as JSON. */
export function takeEvent() {
  return queue.length > 0 ? JSON.stringify(queue.shift()) : undefined;
}
