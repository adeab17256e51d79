// What the page does for any game, tried with Cluster Defense.
import assert from "node:assert/strict";
import { appendFileSync, copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Tab, exported, launchChromium, origin, useBrowser } from "./support/browser.js";
import { ROOT, nightjar, project, scratch, until } from "./support/desktop.js";
import { ACCENTS } from "./support/picture.js";

useBrowser();

const HANGUL_FONT = "/usr/share/fonts/truetype/nanum/NanumGothic.ttf";
/** @param {Tab} tab */
const isPaused = (tab) => tab.mainButton(ACCENTS.defense, 380);
/** @param {Tab} tab @param {RegExp} words */
const says = (tab, words) => until(String(words), async () => words.test(await tab.page.innerText("#message")));

test("it says in words that it has no WebGL2, was opened as a file, or could not be fetched", async () => {
  const { url, folder } = exported("defense");
  const browser = await launchChromium(["--disable-webgl2"]);
  const without = await Tab.blank({}, browser);
  await without.page.goto(url);
  await says(without, /needs WebGL2/);
  await browser.close();

  const tab = await Tab.blank();
  await tab.page.goto(pathToFileURL(join(folder, "index.html")).href);
  await says(tab, /only from a web server/);
  rmSync(join(folder, String(readdirSync(folder).find((name) => name.endsWith(".bin")))));
  await tab.page.goto(url);
  await says(tab, /could not be loaded: the server answered 404/);
  await tab.page.context().close();
});

test("its bar follows the download", async () => {
  const tab = await Tab.blank();
  /** @type {import("playwright-core").Route | undefined} */
  let held;
  await tab.page.route("**/*.bin", (route) => (held = route));
  await tab.page.goto(exported("defense").url);
  const share = async () => Number(await tab.page.getAttribute("progress", "value"));
  await until("the player's part", async () => (await share()) > 0.9);
  assert.ok((await share()) < 1 && (await tab.page.isVisible("progress")));
  await held?.continue();
  await tab.mainButton(ACCENTS.defense, 100);
  assert.equal(await share(), 1);
  await tab.close();
});

test("it has one pixel for each of the screen's at any ratio", async () => {
  const { url } = exported("defense");
  for (const ratio of [1.25, 3]) {
    const browser = await launchChromium([`--force-device-scale-factor=${ratio}`, "--window-size=500,450"]);
    const tab = await Tab.blank({ viewport: null }, browser);
    await tab.visit(url);
    const sizes = await tab.page.evaluate(async () => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
      /** @type {ResizeObserverEntry[]} */
      const [{ devicePixelContentBoxSize: [shown] }] = await new Promise((resolve) => new ResizeObserver(resolve).observe(canvas));
      return [devicePixelRatio, canvas.width - shown.inlineSize, canvas.height - shown.blockSize];
    });
    assert.deepEqual(sizes, [ratio, 0, 0]);
    await tab.close();
    await browser.close();
  }
});

test("it plays in a sandboxed iframe of another site, and fills the screen from there", async () => {
  const source = exported("defense").url.replace("127.0.0.1", "localhost");
  const allowed = 'allow="fullscreen; gamepad" sandbox="allow-scripts allow-same-origin allow-pointer-lock allow-downloads"';
  writeFileSync(join(scratch, "blog.html"), `<link rel="icon" href="data:,"><body style="margin: 0"><iframe src="${source}" ${allowed} width="960" height="640" frameborder="0">`);
  const tab = await Tab.blank();
  await tab.page.goto(`${origin()}/blog.html`);
  const play = await tab.mainButton(ACCENTS.defense, 100);
  await tab.click(320, play + 135);
  await until("fullscreen", () => tab.page.evaluate(() => document.fullscreenElement !== null));
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.press("Enter", "Escape");
  await isPaused(tab);
  await tab.page.context().close();
  assert.deepEqual(tab.errors, []);
});

test("with its storage blocked, it plays on and still continues a game", async () => {
  const tab = await Tab.blank();
  await tab.page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get: refuse });
  });
  await tab.visit(exported("defense").url);
  await tab.mainButton(ACCENTS.defense, 100);
  await tab.press("Enter", "Space", "Escape", "Shift+Tab", "Enter");
  // Continue stands above Play, and resumes the game paused.
  await tab.click(100, (await tab.mainButton(ACCENTS.defense, 100)) - 47);
  await isPaused(tab);
  await tab.close();
});

test("a hidden tab pauses, and none of that time is played when it returns", async () => {
  const tab = await Tab.open(`${exported("defense").url}?map=homelab`);
  await tab.press("Space");
  // Playwright keeps every tab visible.
  const hide = (/** @type {boolean} */ hidden) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  const ticks = async () => {
    await tab.press("Tab", "Tab", "Tab", "Tab");
    return JSON.parse(nightjar("replay", await tab.download(() => tab.press("Enter")), "--json")).ticks;
  };
  await hide(true);
  await hide(false);
  await isPaused(tab);
  const before = await ticks();
  await hide(true);
  await sleep(3000);
  await hide(false);
  await tab.frames(10);
  const run = await tab.download(() => tab.press("Enter"));
  assert.ok(before > 0);
  assert.equal(JSON.parse(nightjar("replay", run, "--json")).ticks, before);
  await tab.close();
});

test("it goes on, paused, after the browser has taken its graphics away and given them back", async () => {
  const tab = await Tab.open(`${exported("defense").url}?map=homelab`);
  await tab.page.evaluate(async () => {
    const extension = document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    extension?.loseContext();
    await new Promise((resolve) => setTimeout(resolve, 300));
    extension?.restoreContext();
  });
  await isPaused(tab);
  await tab.press("Enter");
  await tab.shows("the board", (picture) => picture.count(0xff5470) > 50);
  await tab.page.context().close();
  assert.deepEqual(tab.errors, []);
});

test("reduced motion starts from the browser's setting", async () => {
  const { url } = exported("defense");
  for (const reducedMotion of /** @type {const} */ (["reduce", "no-preference"])) {
    const tab = await Tab.open(url, { reducedMotion });
    await tab.frames(20);
    const first = await tab.picture();
    await tab.frames(20);
    assert.equal((await tab.picture()).differenceFrom(first) === 0, reducedMotion === "reduce");
    await tab.close();
  }
});

test("sound starts with the first key, and has no gap while frames are slow", async () => {
  const tab = await Tab.blank({ viewport: { width: 400, height: 300 } });
  await tab.page.addInitScript(() => {
    const blocks = Object.assign(window, { blocks: /** @type {object[]} */ ([]) }).blocks;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      const samples = /** @type {AudioBuffer} */ (this.buffer).getChannelData(0);
      const first = Math.round(when * this.context.sampleRate);
      blocks.push({ first, frames: samples.length, isLate: when < this.context.currentTime, peak: Math.max(...samples) });
      start.call(this, when);
    };
  });
  await tab.visit(exported("lander").url);
  /** @returns {Promise<{ first: number, frames: number, isLate: boolean, peak: number }[]>} */
  const takeBlocks = () => tab.page.evaluate("blocks.splice(0)");
  await tab.press("Space");
  await until("music", async () => (await takeBlocks()).some((block) => block.peak > 0.01));
  // Each frame now takes longer than a buffer of 4,096 frames lasts.
  await tab.page.evaluate(() => {
    const stall = () => {
      for (const began = performance.now(); performance.now() - began < 100; );
      requestAnimationFrame(stall);
    };
    stall();
  });
  await tab.frames(4);
  await takeBlocks();
  await tab.frames(25);
  const blocks = await takeBlocks();
  assert.ok(blocks.length > 50);
  const isGap = (/** @type {typeof blocks[0]} */ block, /** @type {number} */ index) =>
    block.isLate || (index > 0 && block.first !== blocks[index - 1].first + blocks[index - 1].frames);
  assert.deepEqual(blocks.filter(isGap), []);
  await tab.close();
});

test("a gamepad that is plugged in works the menu and the game", async () => {
  const tab = await Tab.open(exported("defense").url);
  await tab.page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    Object.assign(window, { pad });
    // The browser gives a snapshot each time.
    Object.assign(navigator, { getGamepads: () => [structuredClone(pad)] });
    dispatchEvent(new Event("gamepadconnected"));
  });
  await tab.frames(3);
  const [A, RIGHT_BUMPER, START] = [0, 5, 9];
  const push = async (/** @type {number} */ button) => {
    for (const value of [1, 0]) {
      await tab.page.evaluate(`pad.buttons[${button}] = { pressed: ${value === 1}, value: ${value} }`);
      await tab.frames(5);
    }
  };
  await push(A);
  await push(RIGHT_BUMPER);
  await tab.page.evaluate("pad.axes[1] = -1");
  // The cursor, with the tower that it would build, stops at the top of the board.
  await tab.shows("the cursor", (picture) => picture.count(0x35e0ff, [470, 60, 540, 120]) > 20);
  await push(START);
  await isPaused(tab);
  await tab.close();
});

test("the project's title stays text, and its font shows Hangul that is otherwise warned of", async () => {
  const [folder, title] = [project(), "정원 🌻 </title><b>{{player}} & 'Co'"];
  appendFileSync(join(folder, "assets/project.toml"), `[[games]]\nname = "defense"\ntitle = "${title}"\n`);
  const pictures = [];
  for (const hasFont of [false, true]) {
    if (hasFont) copyFileSync(HANGUL_FONT, join(folder, "assets/Nanum.ttf"));
    const { url, said } = exported("defense", "--project", folder);
    assert.equal(said.match(/a browser cannot show letters such as (.*):/)?.[1], hasFont ? "🌻" : "원정🌻");
    const tab = await Tab.open(url, { reducedMotion: "reduce" });
    assert.deepEqual([await tab.page.title(), await tab.page.textContent("h1")], [title, title]);
    pictures.push(await tab.picture());
    await tab.close();
  }
  assert.ok(pictures[0].differenceFrom(pictures[1], [44, 60, 130, 110]) > 0.1);
});

test("what a browser stored in format 1 opens whole", async () => {
  const stored = JSON.parse(readFileSync(join(ROOT, "editor/tests/format-1-exports/browser.json"), "utf8"));
  const folder = project();
  writeFileSync(join(folder, "assets/identity.toml"), 'id = "b22c0a27158af634"\n');
  const { url } = exported("defense", "--project", folder);
  const tab = await Tab.blank();
  await tab.page.goto(`${url}icon.png`);
  await tab.page.evaluate(async ({ local, database, runs }) => {
    Object.assign(localStorage, local);
    const request = indexedDB.open(database);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("files");
      for (const { key, base64, writtenMs } of runs) {
        store.put({ bytes: Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)), writtenMs }, key);
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, stored);
  tab.errors.length = 0;
  await tab.visit(url);
  await tab.shows("the score", (picture) => picture.count(0xdde3ee, [880, 572, 918, 596]) > 0);
  await tab.click(100, (await tab.mainButton(ACCENTS.defense, 100)) - 47);
  await isPaused(tab);
  await tab.press("Enter");
  await tab.shows("its tower", (picture) => picture.count(0x35e0ff, [100, 70, 850, 540]) > 30);
  await tab.close();
});
