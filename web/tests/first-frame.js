// For docs/performance.md: times each game from the request for its page to its first frame, each time
// in a new profile. Run `scripts/test --web` first, which builds the player.
import { Tab, exported, setUp, tearDown } from "./support/browser.js";
import { ACCENTS } from "./support/picture.js";

const VISITS = 5;

await setUp();
for (const game of Object.keys(ACCENTS)) {
  const { url } = exported(game);
  const times = [];
  for (let visit = 0; visit < VISITS; visit += 1) {
    const tab = await Tab.open(url, { viewport: { width: 1280, height: 720 } });
    times.push(await tab.page.evaluate(() => Math.round(performance.getEntriesByName("first frame")[0].startTime)));
    await tab.close();
  }
  times.sort((a, b) => a - b);
  console.log(`${game}: ${times[VISITS >> 1]} ms (${times[0]} to ${times[VISITS - 1]})`);
}
await tearDown();
