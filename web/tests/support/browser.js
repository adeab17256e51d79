// Real Chromium on the tests' screen, and a plain static host for it to visit.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFile, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join, relative } from "node:path";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import { NIGHTJAR, nightjar, openWindows, scratch, startScreen, until } from "./desktop.js";
import { Picture } from "./picture.js";

/** WebGL on the system's driver, and no traffic but the tests' own. */
export const CHROMIUM_FLAGS = [
  "--ignore-gpu-blocklist", "--use-angle=gl", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--disable-features=MediaRouter",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];
export const UPRIGHT = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 720, height: 390 } };

/** It sends no header but a page's and a script's type, and has every export in a subfolder. */
const host = createServer((request, response) => {
  const path = decodeURIComponent(new URL(String(request.url), "http://host").pathname).replace(/\/$/, "/index.html");
  readFile(join(scratch, path), (error, bytes) => {
    const type = { ".html": "text/html", ".js": "text/javascript" }[extname(path)];
    response.writeHead(error ? 404 : 200, type ? { "Content-Type": type } : {}).end(bytes);
  });
});
/** @type {import("playwright-core").Browser} */
let browser;

export function origin() {
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (host.address()).port}`;
}

/** @param {string[]} [flags] */
export function launchChromium(flags = []) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath, headless: false, args: [...CHROMIUM_FLAGS, ...flags] });
}

export async function setUp() {
  await startScreen();
  await once(host.listen(0, "127.0.0.1"), "listening");
  browser = await launchChromium();
}

export async function tearDown() {
  await browser.close();
  host.close();
}

/** Only a test that has failed leaves a tab or a window open. Their pictures go beside the tests' `nightjar`. */
async function closeWhatIsLeft() {
  const keep = (/** @type {Buffer} */ png) => {
    const path = join(dirname(NIGHTJAR), `failed-${Date.now()}.png`);
    writeFileSync(path, png);
    console.error(`See ${path}`);
  };
  for (const window of [...openWindows]) {
    keep(window.picture());
    window.close();
  }
  for (const context of browser.contexts()) {
    for (const page of context.pages()) keep(await page.screenshot());
    await context.close();
  }
}

/** Has a file's tests run with a screen, a host and a browser. */
export function useBrowser() {
  before(setUp);
  afterEach(closeWhatIsLeft);
  after(tearDown);
}

/** Exports `game` for the web. @param {string} game @param {...string} options */
export function exported(game, ...options) {
  const folder = join(mkdtempSync(join(scratch, "site-")), "my games", game);
  const said = nightjar("export", game, folder, "--target", "web", ...options);
  return { folder, said, url: `${origin()}/${encodeURI(relative(scratch, folder))}/` };
}

/** A tab, with all that it has logged and asked for. */
export class Tab {
  /** @type {string[]} */ log = [];
  /** @type {string[]} */ errors = [];
  /** @type {string[]} */ requests = [];

  /**
   * A tab in a profile of its own, which has yet to go anywhere.
   * @param {import("playwright-core").BrowserContextOptions} [options]
   */
  static async blank(options = {}, within = browser) {
    const context = await within.newContext({ viewport: { width: 960, height: 640 }, ...options });
    context.setDefaultTimeout(120_000);
    const page = await context.newPage();
    return new Tab(page, await context.newCDPSession(page));
  }

  /** @param {string} url @param {import("playwright-core").BrowserContextOptions} [options] */
  static async open(url, options) {
    const tab = await Tab.blank(options);
    await tab.visit(url);
    return tab;
  }

  /** @param {import("playwright-core").Page} page @param {import("playwright-core").CDPSession} devTools */
  constructor(page, devTools) {
    this.page = page;
    this.devTools = devTools;
    page.on("console", (message) => (message.type() === "error" ? this.errors : this.log).push(message.text()));
    page.on("pageerror", (error) => this.errors.push(String(error.stack)));
    page.on("request", (request) => this.requests.push(request.url()));
  }

  /** Goes to `url`, and waits for the game's first frames. @param {string} url */
  async visit(url) {
    await this.page.goto(url);
    await until("the first frame", () => (assert.deepEqual(this.errors, []), this.page.isHidden("#cover")));
    await this.frames(3);
  }

  /** Waits for so many of the browser's frames. @param {number} count */
  async frames(count) {
    for (let frame = 0; frame < count; frame += 1) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {...string} keys */
  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames(6);
    }
  }

  /** @param {number} x @param {number} y */
  async click(x, y) {
    await this.page.mouse.click(x, y);
    await this.frames(6);
  }

  /** @param {number} x @param {number} y */
  async tap(x, y) {
    await this.page.touchscreen.tap(x, y);
    await this.frames(6);
  }

  /**
   * Puts down, moves or lifts fingers, each known by its place in the list.
   * @param {"touchStart" | "touchMove" | "touchEnd"} type @param {...[number, number]} fingers
   */
  async touch(type, ...fingers) {
    await this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
    await this.frames(2);
  }

  async picture() {
    return new Picture(await this.page.screenshot());
  }

  /** Waits until its picture `holds`. @param {string} what @param {(picture: Picture) => boolean} holds */
  shows(what, holds) {
    return until(what, async () => {
      assert.deepEqual(this.errors, []);
      const picture = await this.picture();
      return holds(picture) ? picture : undefined;
    });
  }

  /** Waits for a line of its log. @param {RegExp} line */
  logs(line) {
    return until(String(line), () => (assert.deepEqual(this.errors, []), this.log.join("\n").match(line)));
  }

  /**
   * Waits for a page whose main button crosses column `x`, and returns that button's row.
   * @param {number} accent @param {number} x
   */
  async mainButton(accent, x) {
    await this.shows("a main button", (picture) => Boolean(picture.buttonRow(accent, x)));
    await this.frames(4);
    return Number((await this.picture()).buttonRow(accent, x));
  }

  /** Opens the pause menu, and returns the path of the file that its Save replay downloads. */
  async saveReplay() {
    await this.press("Escape", "Tab", "Tab", "Tab", "Tab");
    return this.download(() => this.press("Enter"));
  }

  /** Drops a run file on the page, and returns what the player logs of it. @param {string} path */
  async drop(path) {
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await this.devTools.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
    return (await this.logs(/opened .*?: (.*)|.*cannot be played.*/))[1];
  }

  /** A file in its localStorage, or nothing. @param {string} name */
  async stored(name) {
    return (await this.page.evaluate((key) => localStorage.getItem(key), `nightjar/${name}`)) ?? "";
  }

  /** Returns the path of the file that `act` downloads. @param {() => Promise<unknown>} act */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    const path = join(mkdtempSync(join(scratch, "downloads-")), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** Closes it. It must have had no error, and asked no other host for anything. */
  async close() {
    const own = new URL(this.page.url()).origin;
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
    assert.deepEqual(this.requests.filter((url) => new URL(url).origin !== own), []);
    assert.deepEqual(this.log.filter((line) => /GL_INVALID|INVALID_OPERATION|device failed/.test(line)), []);
  }
}
