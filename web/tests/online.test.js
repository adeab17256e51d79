// A browser and a native window in one game, on loopback.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Tab, exported, origin, useBrowser } from "./support/browser.js";
import { SERVER, nativeWindow, nightjar, project, start, until, xdotool } from "./support/desktop.js";
import { ACCENTS, Picture } from "./support/picture.js";

useBrowser();

/**
 * The row of the main button in column `x` of a native window, once it has settled and is not in row `not`.
 * @param {Awaited<ReturnType<typeof nativeWindow>>} window @param {number} accent @param {number} x @param {number} [not]
 */
function nativeButton(window, accent, x, not) {
  /** @type {(number | undefined)[]} */
  const rows = [];
  return until("a button", () => {
    const row = new Picture(window.picture()).buttonRow(accent, x);
    const isSettled = rows.push(row) > 2 && rows.slice(-3).every((it) => it === row);
    return isSettled && row !== not ? row : undefined;
  });
}

test("a browser joins from the page that a native host serves, and both play one game of Cluster Defense", async () => {
  const folder = project({ "defense/rules.toml": { start_node_hp: 6 } });
  const host = await nativeWindow("play", "defense", "--project", folder, "--listen", "127.0.0.1:0", "--name", "Host");
  /** @param {number} x @param {number} [not] */
  const button = (x, not) => nativeButton(host, ACCENTS.defense, x, not);
  host.click(134, (await button(100)) + 47);
  const startHosting = await button(840);
  host.click(840, startHosting);
  await host.logs(/hosting at/);
  const createRoom = await button(840, startHosting);
  host.click(470, createRoom - 216);
  const [, url] = await host.logs(/serving the page at (\S+)/);
  const createRoomNow = await button(840);
  host.click(840, createRoomNow);

  const tab = await Tab.open(`${url}?name=Phone`);
  const inLobby = await tab.mainButton(ACCENTS.defense, 680);
  await tab.click(680, inLobby - 174);
  await until("the room", async () => (await tab.mainButton(ACCENTS.defense, 680)) !== inLobby);
  await tab.click(680, await tab.mainButton(ACCENTS.defense, 680));
  host.click(840, await button(840));
  await tab.shows("the board", (picture) => picture.count(0xff5470) > 50);

  // Each builds a tower far from the road, and the first wave then ends the game.
  await tab.press("1");
  await tab.click(130, 510);
  host.focus();
  xdotool("key", "1");
  host.click(1000, 590);
  await tab.shows("both towers", (it) => it.count(0x35e0ff, [100, 480, 160, 540]) > 20 && it.count(0x35e0ff, [700, 480, 860, 540]) > 20);
  await tab.press("Backspace", "x", "x", "Space");
  await tab.shows("the end", (picture) => picture.count(0xff5470, [300, 200, 660, 270]) > 500);
  await sleep(1000);

  const fromBrowser = await tab.download(() => tab.press("F9"));
  const runs = readdirSync(host.home, { recursive: true }).map(String).filter((path) => path.endsWith(".run"));
  const [ours, theirs] = [fromBrowser, join(host.home, runs[0])].map((run) => JSON.parse(nightjar("replay", run, "--json")));
  assert.deepEqual([ours.differs_at_tick, theirs.differs_at_tick], [null, null]);
  const words = (/** @type {string} */ run) => nightjar("replay", run).split("\n")[1];
  assert.equal(words(fromBrowser), words(join(host.home, runs[0])));
  assert.doesNotMatch(host.log(), /WARN(?! no sound)|ERROR/);
  host.close();
  await tab.close();
});

test("a browser and a native window play a match of Night Paintball with no unexplained correction", async () => {
  const folder = project({ "paintball/rules.toml": { length_s: 45 } });
  const server = start(SERVER, ["--listen", "127.0.0.1:0", "--project", folder, "--allow-origin", origin()]);
  const [address] = await until("the server", () => server.log.match(/ws:\S+/));
  const native = await nativeWindow("play", "paintball", "--join", address, "--name", "Native");
  const createRoom = await nativeButton(native, ACCENTS.paintball, 840);

  // The address is typed, as on a phone, through the page's own field.
  const tab = await Tab.open(`${exported("paintball").url}?name=Browser`, { viewport: { width: 720, height: 390 } });
  await tab.click(600, (await tab.mainButton(ACCENTS.paintball, 460)) + 47);
  const connect = await tab.mainButton(ACCENTS.paintball, 180);
  await tab.click(500, connect - 42);
  await tab.page.keyboard.insertText(`${address}x`);
  await tab.press("Backspace", "Enter");
  // Only the lobby is so tall that its heading is at the top.
  await tab.shows("the lobby", (picture) => picture.count(ACCENTS.paintball, [115, 25, 190, 52]) > 30);

  native.click(840, createRoom);
  await until("the native player", () => /Native/.test(server.log));
  xdotool("getactivewindow", "windowsize", 480, 300);
  await tab.frames(10);
  await tab.click(570, 80);
  await until("the browser's player", () => /Browser/.test(server.log));
  for (const key of ["w", "Space", "j"]) await tab.page.keyboard.down(key);
  native.focus();
  xdotool("keydown", "w", "keydown", "l");

  const record = /the match has ended: (\d+) snapshots, \d+ corrections, (\d+) unexplained/;
  for (const [, snapshots, unexplained] of [await tab.logs(record), await native.logs(record)]) {
    assert.ok(Number(snapshots) > 100, snapshots);
    assert.equal(unexplained, "0");
  }
  xdotool("keyup", "w", "keyup", "l");
  native.close();
  await tab.close();
});

test("a server that does not allow the page's origin is named with what to do", async () => {
  const server = start(SERVER, ["--listen", "127.0.0.1:0"]);
  const [address] = await until("the server", () => server.log.match(/ws:\S+/));
  const tab = await Tab.open(exported("defense").url);
  const ending = await tab.page.evaluate(async (url) => {
    const { Socket } = await import(`./${document.body.dataset.player}/socket.js`);
    const socket = new Socket(url, 10, 1000, new Uint8Array(1), new Uint8Array(1));
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      const ending = socket.takeEnding();
      if (ending) return ending;
    }
  }, address);
  assert.ok(ending.includes(`--allow-origin ${origin()}`), ending);
  await tab.page.context().close();
});
