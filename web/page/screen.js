// The canvas: its size in the screen's own pixels, the pointer's lock, and fullscreen.
import { post, wake } from "./events.js";

/** @type {HTMLCanvasElement | null} */
let canvas = null;
/** The size that the browser has snapped the canvas to, where it tells. */
let snapped = [0, 0];
let wantsPointer = false;
let hasPointer = false;

/** Call it once winit has made the canvas. */
export function adoptCanvas() {
  canvas = document.querySelector("canvas");
  if (!canvas) return;
  const observer = new ResizeObserver(([{ devicePixelContentBoxSize: sizes }]) => {
    if (sizes) snapped = [sizes[0].inlineSize, sizes[0].blockSize];
    wake();
  });
  const isTold = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
  observer.observe(canvas, { box: isTold ? "device-pixel-content-box" : "content-box" });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => event.pointerType === "mouse" && lockPointer());
  canvas.addEventListener("webglcontextlost", (event) => {
    // This asks the browser to restore it.
    event.preventDefault();
    post({ kind: "graphicsLost" });
  });
  canvas.addEventListener("webglcontextrestored", () => post({ kind: "graphicsRestored" }));
  document.addEventListener("fullscreenchange", tellFullscreen);
  document.addEventListener("pointerlockchange", () => {
    const had = hasPointer;
    hasPointer = document.pointerLockElement === canvas;
    // Esc frees the pointer, and the page is not told of the key.
    if (had && !hasPointer && wantsPointer) post({ kind: "interrupted" });
    if (hasPointer && !wantsPointer) document.exitPointerLock();
  });
}

/** One pixel for each of the screen's, so that nothing is stretched. */
export function canvasSize() {
  const { width, height } = (canvas ?? document.documentElement).getBoundingClientRect();
  const worked = [width, height].map((length) => Math.round(length * devicePixelRatio));
  // The snapped size lags behind a resize, and is wrong where a browser's tools imitate a phone.
  const agrees = worked.every((length, axis) => Math.abs(length - snapped[axis]) <= 1);
  return new Uint32Array(agrees ? snapped : worked);
}

/** @param {boolean} holds Whether the game wants the mouse to look around with. */
export function holdPointer(holds) {
  wantsPointer = holds;
  if (holds) lockPointer();
  else if (hasPointer) document.exitPointerLock();
}

/** A browser refuses unless the person has just pressed something, so each click asks again. */
function lockPointer() {
  if (!wantsPointer || hasPointer || navigator.userActivation?.isActive === false) return;
  canvas?.requestPointerLock?.()?.catch(() => {});
}

export function canFillScreen() {
  return Boolean(document.fullscreenEnabled);
}

/** @param {boolean} fills */
export function fillScreen(fills) {
  if (fills === Boolean(document.fullscreenElement)) return;
  if (!canFillScreen()) return tellFullscreen();
  const asked = fills ? document.documentElement.requestFullscreen({ navigationUI: "hide" }) : document.exitFullscreen();
  asked.catch(tellFullscreen);
}

function tellFullscreen() {
  post({ kind: "fullscreen", fills: Boolean(document.fullscreenElement) });
}
