// For scripts/new-games: plays the web export of an example's copy, in the folder that is named.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SIDEWAYS, Tab, origin, setUp, tearDown } from "./support/browser.js";
import { scratch } from "./support/desktop.js";

const folder = process.argv[2];
await setUp();
cpSync(folder, join(scratch, "own"), { recursive: true });
const tab = await Tab.open(`${origin()}/own/`, SIDEWAYS);
const menu = await tab.picture();
await tab.press("Enter");
await tab.touch("touchStart", [100, 280]);
await tab.touch("touchMove", [150, 260]);
await tab.frames(10);
const play = await tab.picture();
writeFileSync(`${folder}.png`, play.png);
assert.ok(play.differenceFrom(menu) > 0.02);
await tab.close();
await tearDown();
