// What the player asks of its page. Its side is engine/app/src/system/browser.
import { post, setWake, wake } from "./events.js";
import { adoptCanvas } from "./screen.js";
import * as sound from "./sound.js";
import { placeTextField } from "./text-field.js";

export { setWake };
export { takeEvent } from "./events.js";
export { canFillScreen, canvasSize, fillScreen, holdPointer } from "./screen.js";
export { chooseRun, download } from "./transfer.js";

/** A browser reports no gamepad's events, so while there is one, frames come at least this often. */
const PAD_POLL_MS = 30;

/** @type {Uint8Array} */
let bundle = new Uint8Array();
let showFailure = (/** @type {string} */ cause) => console.error(cause);
/** @type {ReturnType<typeof setInterval> | undefined} */
let padTimer;
let hasDrawn = false;
let hasFailed = false;

/**
 * Call it before the player starts.
 * @param {Uint8Array} game Its files.
 * @param {(cause: string) => void} show
 */
export function start(game, show) {
  bundle = game;
  showFailure = show;
  document.addEventListener("visibilitychange", () => (document.hidden ? post({ kind: "interrupted" }) : wake()));
  addEventListener("focus", wake);
  addEventListener("blur", wake);
  for (const type of ["gamepadconnected", "gamepaddisconnected"]) addEventListener(type, pollWhilePlugged);
  // winit keeps every key from the browser, even those that reload or leave the page.
  const spareBrowserKeys = (/** @type {KeyboardEvent} */ event) => {
    const isChord = (event.ctrlKey || event.metaKey) && !document.pointerLockElement;
    if ((isChord && /^[rl0+=-]$/i.test(event.key)) || ["F5", "F12"].includes(event.key)) event.stopPropagation();
  };
  addEventListener("keydown", spareBrowserKeys, { capture: true });
}

function pollWhilePlugged() {
  clearInterval(padTimer);
  if (navigator.getGamepads().some(Boolean)) padTimer = setInterval(wake, PAD_POLL_MS);
  wake();
}

export function takeBundle() {
  const taken = bundle;
  bundle = new Uint8Array();
  return taken;
}

/** An option in the page's address. A host's own page joins that host. @param {string} key */
export function option(key) {
  const joinsHost = key === "join" && document.body.dataset.hosted === "true";
  return joinsHost ? `ws://${location.host}` : (new URLSearchParams(location.search).get(key) ?? undefined);
}

export function isHidden() {
  return document.hidden;
}

export function hasFocus() {
  return document.hasFocus();
}

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * @param {Float32Array | undefined} textField The left, top, width and height of the one in focus.
 * @param {boolean} isPassword
 */
export function endFrame(textField, isPassword) {
  if (!hasDrawn) {
    hasDrawn = true;
    adoptCanvas();
    queueMicrotask(() => {
      document.querySelector("#cover")?.toggleAttribute("hidden", !hasFailed);
      performance.mark("first frame");
    });
  }
  sound.fill();
  // Moving the focus calls the player's handlers, which must wait for its frame to end.
  queueMicrotask(() => placeTextField(textField, isPassword));
}

/** The game has stopped for good. @param {string} cause */
export function fail(cause) {
  if (hasFailed) return;
  hasFailed = true;
  setWake(() => {});
  sound.setSource(undefined);
  console.error(cause);
  showFailure(cause);
}

/** @param {string} line A line of the player's log, which starts with its level. */
export function log(line) {
  if (line.startsWith("ERROR")) console.error(line);
  else if (line.startsWith("WARN")) console.warn(line);
  else console.info(line);
}
