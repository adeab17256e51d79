// Plays the player's mixer. Its side is engine/audio/src/browser.rs.
//
// The mixer runs on the page's one thread, so its sound is scheduled ahead, in blocks that meet
// exactly. How far ahead follows the longest recent wait for that thread: a fast machine gets its
// sounds soon, and a slow one gets no gaps.

const BLOCK_FRAMES = 1024;
const LEAST_LEAD_S = 0.06;
const MOST_LEAD_S = 0.5;
/** How much longer than any recent wait the next may be. */
const HEADROOM = 2;
/** How fast the lead shrinks again, in seconds for each second. */
const RELAXATION = 0.01;
const FILL_EVERY_MS = 10;

/** @typedef {(frames: number, rateHz: number) => Float32Array} Render Gives left and right, interleaved. */

/** @type {Render | undefined} */
let render;
/** @type {AudioContext | undefined} */
let context;
/** The first frame that has not been scheduled. */
let nextFrame = 0;
let leadS = LEAST_LEAD_S;
let filledAtS = 0;

/** @param {Render | undefined} source */
export function setSource(source) {
  render = source;
}

/** How far ahead sound is scheduled, while any is. */
export function leadMs() {
  return context?.state === "running" ? leadS * 1000 : undefined;
}

/** Schedules what is due. */
export function fill() {
  if (!render || context?.state !== "running") return;
  const { currentTime: nowS, sampleRate } = context;
  const waitedS = nowS - filledAtS;
  filledAtS = nowS;
  leadS = Math.max(LEAST_LEAD_S, leadS - RELAXATION * waitedS, HEADROOM * waitedS + context.baseLatency);
  leadS = Math.min(leadS, MOST_LEAD_S);
  // After a gap, what was missed is not caught up on.
  if (nextFrame < nowS * sampleRate) nextFrame = Math.ceil(nowS * sampleRate) + BLOCK_FRAMES;
  for (; nextFrame < (nowS + leadS) * sampleRate; nextFrame += BLOCK_FRAMES) {
    const samples = render(BLOCK_FRAMES, sampleRate);
    const buffer = context.createBuffer(2, BLOCK_FRAMES, sampleRate);
    const [left, right] = [buffer.getChannelData(0), buffer.getChannelData(1)];
    for (let frame = 0; frame < BLOCK_FRAMES; frame += 1) {
      left[frame] = samples[2 * frame];
      right[frame] = samples[2 * frame + 1];
    }
    const block = new AudioBufferSourceNode(context, { buffer });
    block.connect(context.destination);
    block.start(nextFrame / sampleRate);
  }
}

/** Browsers allow sound once the person has pressed something, and Safari only in that handler. */
function start() {
  if (navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext({ latencyHint: "interactive" });
  if (context.state !== "running" && !document.hidden) context.resume();
}

for (const type of ["pointerdown", "pointerup", "touchend", "keydown"]) {
  addEventListener(type, start, { capture: true });
}
document.addEventListener("visibilitychange", () => (document.hidden ? context?.suspend() : context?.resume()));
setInterval(fill, FILL_EVERY_MS);
