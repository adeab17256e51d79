// An unseen field over the game's own. A canvas gets no keyboard on a phone, no paste, and no
// composed text such as Hangul, so this takes the typing and passes on what has changed.
import { post } from "./events.js";

/** What stands before the typed text, so that Backspace always has something to delete. */
const PADDING = " ".repeat(64);
const PASSED_KEYS = ["Enter", "Escape", "Tab", "Delete", "Home", "End", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];

const field = /** @type {HTMLInputElement} */ (document.querySelector("#field"));
let known = [...PADDING];
let place = "";

function reset() {
  known = [...PADDING];
  field.value = PADDING;
  keepCaretAtEnd();
}

function keepCaretAtEnd() {
  field.setSelectionRange(field.value.length, field.value.length);
}

field.addEventListener("input", () => {
  const now = [...field.value];
  let same = 0;
  while (same < known.length && known[same] === now[same]) same += 1;
  known.slice(same).forEach(() => post({ kind: "key", name: "Backspace" }));
  if (same < now.length) post({ kind: "text", text: now.slice(same).join("") });
  known = now;
  if (now.length === 0) reset();
});
field.addEventListener("keydown", (event) => {
  if (event.isComposing || !PASSED_KEYS.includes(event.key)) return;
  event.preventDefault();
  post({ kind: "key", name: event.key });
  reset();
});
field.addEventListener("click", keepCaretAtEnd);

/**
 * Puts the field over the one that has the game's focus, or away.
 * @param {Float32Array | undefined} rect Its left, top, width and height.
 * @param {boolean} isPassword
 */
export function placeTextField(rect, isPassword) {
  const next = rect ? `left: ${rect[0]}px; top: ${rect[1]}px; width: ${rect[2]}px; height: ${rect[3]}px` : "";
  const isSame = next === place;
  place = next;
  if (!rect) {
    if (document.activeElement === field) document.querySelector("canvas")?.focus();
    field.hidden = true;
  } else if (!isSame || document.activeElement !== field) {
    field.style.cssText = next;
    field.type = isPassword ? "password" : "text";
    field.hidden = false;
    // Safari opens its keyboard only for a tap, so there it takes a second one, on this field.
    field.focus({ preventScroll: true });
    reset();
  }
}
