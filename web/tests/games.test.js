// Each game's export, played in Chromium.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { SIDEWAYS, Tab, UPRIGHT, exported, useBrowser } from "./support/browser.js";
import { BUILDS, ROOT, nightjar, project, until } from "./support/desktop.js";
import { ACCENTS } from "./support/picture.js";

useBrowser();

const MOST_GZIPPED_BYTES = 6_000_000;
const PINS = JSON.parse(readFileSync(join(ROOT, "games/launcher/tests/pins.json"), "utf8"));
const FALCO = 0x35e0ff;
const RED_LAMP = 0xff6b6b;
const TORCH_ON = 0xf2c162;

for (const game of Object.keys(ACCENTS)) {
  test(`${game} is at most 6 MB gzipped, and replays ten native minutes to their pinned hash`, async (t) => {
    const { folder, url } = exported(game);
    const paths = readdirSync(folder, { recursive: true }).map((path) => join(folder, String(path)));
    const sizes = paths.filter((path) => statSync(path).isFile()).map((path) => gzipSync(readFileSync(path)).length);
    const bytes = sizes.reduce((sum, size) => sum + size);
    t.diagnostic(`${bytes} bytes gzipped`);
    assert.ok(bytes <= MOST_GZIPPED_BYTES, `${bytes} bytes`);

    const tab = await Tab.open(url);
    const summary = await tab.drop(join(BUILDS, `tmp/ten-minutes/${game}.run`));
    const ticks = game === "paintball" ? 18000 : 36000;
    assert.equal(summary, `${ticks} ticks, state hash ${PINS[game]}, agrees with the recording throughout`);
    await tab.close();
  });
}

/**
 * Waits for `game` to enter a score, and sees that its title menu shows it after a reload.
 * @param {Tab} tab @param {keyof ACCENTS} game @param {import("./support/picture.js").Picture} firstMenu
 */
async function keepsItsScore(tab, game, firstMenu) {
  const scores = await until("a score", async () => (await tab.stored("scores.toml")).match(/best = \[\d+.*/)?.[0]);
  await tab.visit(tab.page.url());
  if (game === "lander") await tab.press("Space");
  await tab.mainButton(ACCENTS[game], 100);
  // The score stands at the right of the card, which was blank there.
  const figure = /** @type {[number, number, number, number]} */ ([880, 572, 918, 596]);
  assert.equal(firstMenu.count(0xdde3ee, figure), 0);
  await tab.shows("the score", (picture) => picture.count(0xdde3ee, figure) > 0);
  assert.ok((await tab.stored("scores.toml")).includes(scores));
}

test("Cluster Defense takes keys, keeps its score, continues, and sends back a run that the native program agrees with", async () => {
  const folder = project({ "defense/waves/standard.toml": { base_hp: 1 } });
  const tab = await Tab.open(exported("defense", "--project", folder).url);
  const menu = await tab.picture();
  await tab.press("Enter");
  const board = /** @type {[number, number, number, number]} */ ([100, 70, 850, 540]);
  const towerPixels = async () => (await tab.picture()).count(FALCO, board);
  assert.equal(await towerPixels(), 0);
  // The cursor comes up at 8,5, and the tower goes beside the road's first bend.
  await tab.press("1", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp", "Enter", "Backspace", "x", "x", "Space");
  assert.ok((await towerPixels()) > 30);
  await until("a cleared wave", () => tab.stored("scores.toml"));
  const run = await tab.saveReplay();
  const replayed = JSON.parse(nightjar("replay", run, "--json"));
  assert.deepEqual([replayed.score, replayed.differs_at_tick], [1, null]);

  await keepsItsScore(tab, "defense", menu);
  await tab.click(100, (await tab.mainButton(ACCENTS.defense, 100)) - 47);
  await tab.mainButton(ACCENTS.defense, 380);
  await tab.press("Enter");
  assert.ok((await towerPixels()) > 30, "Continue has brought the tower back");
  assert.match(await tab.drop(run), new RegExp(`state hash ${replayed.state_hash}, agrees`));
  await tab.close();
});

for (const [name, phone, card, cell, go] of /** @type {const} */ ([
  ["upright", UPRIGHT, [40, 680], [200, 200], [310, 680]],
  ["on its side", SIDEWAYS, [640, 172], [270, 170], [640, 355]],
])) {
  test(`Cluster Defense takes touches on a phone ${name}`, async () => {
    const tab = await Tab.open(exported("defense").url, phone);
    const x = phone.viewport.width - 60;
    await tab.tap(x, await tab.mainButton(ACCENTS.defense, x));
    for (const [x, y] of [card, cell, go]) await tab.tap(x, y);
    const around = /** @type {[number, number, number, number]} */ ([cell[0] - 32, cell[1] - 32, cell[0] + 32, cell[1] + 32]);
    await tab.shows("a tower under the finger", (picture) => picture.count(FALCO, around) > 10);
    await tab.shows("enemies", (picture) => picture.count(0xff5470) > 400);
    await tab.close();
  });
}

test("Head Lander takes keys and keeps its score", async () => {
  const stage = { start_px: "[1024, 1200]", slots: "[{ x_px = 1024 }]" };
  const folder = project({ "lander/stages/01.toml": stage, "lander/rules.toml": { fall: 20 } });
  const tab = await Tab.open(exported("lander", "--project", folder).url);
  await tab.press("Space");
  await tab.mainButton(ACCENTS.lander, 100);
  const menu = await tab.picture();
  // The first try waits for a key.
  await tab.press("Enter", "ArrowUp");
  await keepsItsScore(tab, "lander", menu);

  await tab.visit(`${tab.page.url()}?map=02`);
  const lamps = /** @type {[number, number, number, number]} */ ([850, 230, 885, 310]);
  await tab.page.keyboard.down("ArrowLeft");
  await tab.shows("a red lamp for the spin", (picture) => picture.count(RED_LAMP, lamps) > 100);
  await tab.close();
});

for (const [name, phone] of /** @type {const} */ ([["upright", UPRIGHT], ["on its side", SIDEWAYS]])) {
  test(`Head Lander takes two thumbs at once on a phone ${name}`, async () => {
    const { url } = exported("lander", "--project", project({ "lander/rules.toml": { gravity: 0.001 } }));
    const tab = await Tab.open(`${url}?map=01`, phone);
    const { width, height } = phone.viewport;
    await tab.touch("touchStart", [58, height - 62], [width - 58, height - 62]);
    // With no gravity to speak of, only the thrust can turn Drift or Fall red, and only the spin Spin.
    const [speeds, spin] = /** @type {[number, number, number, number][]} */ (
      phone === UPRIGHT ? [[15, 520, 230, 552], [15, 562, 50, 594]] : [[610, 66, 645, 136], [610, 140, 645, 172]]
    );
    await tab.shows("two red lamps", (picture) => picture.count(RED_LAMP, speeds) > 100 && picture.count(RED_LAMP, spin) > 100);
    await tab.close();
  });
}

/** A project whose first map has a green model of two triangles, and one spawn that faces it. */
function projectWithModel() {
  const folder = project({
    "paintball/rules.toml": { length_s: 20 },
    "paintball/maps/clearing.toml": { objects: '[{ prop = "sign", at_m = [0.0, 0.0], above_m = 6.0 }]' },
  });
  const corners = new Float32Array([-8, 0, -8, 8, 0, 8, 0, 8, 0, -8, 0, 8, 8, 0, -8, 0, 8, 0]);
  const model = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ doubleSided: true, emissiveFactor: [0, 1, 0], pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] } }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-8, 0, -8], max: [8, 8, 8] }],
    bufferViews: [{ buffer: 0, byteLength: corners.byteLength }],
    buffers: [{ byteLength: corners.byteLength, uri: `data:application/octet-stream;base64,${Buffer.from(corners.buffer).toString("base64")}` }],
  };
  writeFileSync(join(folder, "assets/paintball/models/sign.gltf"), JSON.stringify(model));
  return folder;
}

/** @param {import("./support/picture.js").Picture} picture */
const greenPixels = (picture) => [...picture.pixels()].filter(([red, green, blue]) => green > 150 && green > 1.6 * Math.max(red, blue)).length;

test("Night Paintball draws a model, takes keys, locks the pointer and keeps its score", async () => {
  const tab = await Tab.open(`${exported("paintball", "--project", projectWithModel()).url}?seed=1`);
  await tab.mainButton(ACCENTS.paintball, 100);
  const menu = await tab.picture();
  // Playwright's keys do not give a page the real focus, which a lock needs.
  await tab.click(700, 200);
  await tab.press("Enter");
  await tab.shows("the model", (picture) => greenPixels(picture) > 2000);
  await until("the pointer's lock", () => tab.page.evaluate(() => document.pointerLockElement !== null));
  const torch = /** @type {[number, number, number, number]} */ ([45, 535, 115, 562]);
  await tab.shows("the torch on", (picture) => picture.count(TORCH_ON, torch) > 0);
  await tab.press("f");
  await tab.shows("the torch off", (picture) => picture.count(TORCH_ON, torch) === 0);

  // As Esc does, of which the page is not told.
  await tab.page.evaluate(() => document.exitPointerLock());
  await tab.click(380, await tab.mainButton(ACCENTS.paintball, 380));
  await until("the lock again", () => tab.page.evaluate(() => document.pointerLockElement !== null));
  await keepsItsScore(tab, "paintball", menu);
  await tab.close();
});

test("Night Paintball turns and switches its torch by touch", async () => {
  const folder = project({ "paintball/rules.toml": { players: 2 } });
  const tab = await Tab.open(`${exported("paintball", "--project", folder).url}?map=clearing&seed=1`, SIDEWAYS);
  await tab.tap(360, 100);
  const torch = /** @type {[number, number, number, number]} */ ([10, 64, 90, 88]);
  const before = await tab.shows("the torch on", (picture) => picture.count(TORCH_ON, torch) > 0);
  await tab.touch("touchStart", [450, 150]);
  await tab.touch("touchMove", [500, 150]);
  await tab.shows("another view", (picture) => picture.differenceFrom(before) > 0.25);
  await tab.touch("touchEnd");
  await tab.tap(57, 218);
  await tab.shows("the torch off", (picture) => picture.count(TORCH_ON, torch) === 0);
  await tab.tap(688, 32);
  await tab.mainButton(ACCENTS.paintball, 260);
  await tab.close();
});

for (const quality of ["medium", "high"]) {
  test(`Night Paintball draws its painted map on ${quality}`, async () => {
    const tab = await Tab.blank({ viewport: { width: 480, height: 320 } });
    const settings = `format = 1\nquality = "${quality}"`;
    await tab.page.addInitScript((text) => localStorage.setItem("nightjar/settings-paintball.toml", text), settings);
    await tab.visit(`${exported("paintball").url}?map=ravine&seed=1`);
    await tab.shows("lit ground", (picture) => [...picture.pixels([100, 170, 380, 260])].filter(([red]) => red > 90).length > 1500);
    await tab.close();
  });
}
