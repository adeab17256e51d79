// Times a page's frames in Chromium on the display in DISPLAY, and prints their median. See ../README.md.
import { execSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const { PAGE = "index.html", SCENE = "night", BALLS = "64", FRAMES = "60", KEEP_SHADOWS, SITE = ".", SHOT } = process.env;
const WARM_UP_FRAMES = 10;

/**
 * Runs in the page before its own scripts. It waits for each frame that draws, and stops the page after the last.
 * @param {[number, number]} counts
 */
function timeFrames([warmUp, wanted]) {
  /** @type {WebGL2RenderingContext | undefined} */
  let drewWith;
  /** @type {number[]} */
  const ends = [];
  const { promise, resolve } = Promise.withResolvers();
  const webgl = WebGL2RenderingContext.prototype, { useProgram } = webgl, { requestAnimationFrame } = window;
  webgl.useProgram = function (program) {
    drewWith = this;
    useProgram.call(this, program);
  };
  window.requestAnimationFrame = (frame) => requestAnimationFrame((now) => {
    if (ends.length > warmUp + wanted) return;
    drewWith = undefined;
    frame(now);
    // winit draws in a microtask of its own.
    queueMicrotask(() => {
      if (!drewWith) return;
      const gl = drewWith, bound = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound);
      if (ends.push(performance.now()) <= warmUp + wanted) return;
      const times = ends.slice(warmUp + 1).map((end, i) => end - ends[warmUp + i]).sort((a, b) => a - b);
      const name = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
      resolve({ frame_ms: +times[times.length >> 1].toFixed(1), adapter: gl.getParameter(name) });
    });
  });
  Object.assign(window, { result: promise });
}

const browser = await chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
  headless: false,
  args: ["--ignore-gpu-blocklist", "--use-angle=gl", "--disable-gpu-vsync", "--disable-frame-rate-limit",
    "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
    "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.on("pageerror", (error) => {
  console.error(error);
  process.exit(1);
});
await page.route("**", (route) => {
  const { pathname } = new URL(route.request().url());
  const [, inSite] = pathname.match(/^\/site\/(.*)/) ?? [];
  return route.fulfill({ path: inSite ? join(SITE, inSite) : fileURLToPath(new URL(`.${pathname}`, import.meta.url)) });
});
await page.addInitScript(timeFrames, /** @type {[number, number]} */ ([WARM_UP_FRAMES, Number(FRAMES)]));
await page.goto(`http://127.0.0.1/${PAGE}?scene=${SCENE}&balls=${BALLS}${KEEP_SHADOWS ? "&keepShadows" : ""}`);
console.log(JSON.stringify(await page.evaluate("window.result")));
if (SHOT) await page.screenshot({ path: SHOT });
await browser.close();
