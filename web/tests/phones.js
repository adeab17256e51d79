// For scripts/pictures: plays each game by touch, and saves its picture in the folder that is named.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SIDEWAYS, Tab, UPRIGHT, exported, setUp, tearDown } from "./support/browser.js";

/**
 * @param {string} game @param {string} map @param {typeof UPRIGHT} phone
 * @param {(tab: Tab) => Promise<unknown>} play
 */
async function picture(game, map, phone, play) {
  const tab = await Tab.open(`${exported(game).url}?map=${map}&seed=1`, phone);
  await play(tab);
  writeFileSync(join(process.argv[2], `${game}.png`), (await tab.picture()).png);
  await tab.close();
}

await setUp();
await picture("defense", "homelab", UPRIGHT, async (tab) => {
  for (const [x, y] of [[40, 680], [150, 240], [180, 240], [310, 680]]) await tab.tap(x, y);
  await sleep(6000);
});
await picture("lander", "01", UPRIGHT, async (tab) => {
  await tab.tap(195, 300);
  await sleep(1500);
  await tab.touch("touchStart", [332, 658]);
  await tab.frames(10);
});
await picture("paintball", "clearing", SIDEWAYS, async (tab) => {
  await tab.tap(360, 100);
  await tab.touch("touchStart", [150, 290]);
  await tab.touch("touchMove", [160, 260]);
  await sleep(2000);
});
await tearDown();
