// For scripts/platforms: opens each game's export in Firefox, and saves its picture in the folder that
// is named. Playwright cannot steer Debian's Firefox, so the page's console is read from its output.
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { exported, setUp, tearDown } from "./support/browser.js";
import { scratch, screenshot, start, until, windowCalled, xdotool } from "./support/desktop.js";
import { ACCENTS, Picture } from "./support/picture.js";

const SETTINGS = {
  "webgl.force-enabled": true,
  "devtools.console.stdout.content": true,
  "browser.aboutwelcome.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "termsofuse.bypassNotification": true,
  "browser.startup.homepage_override.mstone": "ignore",
  // Whatever it asks of other hosts goes to a closed port of this machine.
  "network.proxy.type": 1,
  "network.proxy.socks": "127.0.0.1",
  "network.proxy.socks_port": 1,
  "network.proxy.socks_remote_dns": true,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
};
/** Each game's title, and the colour of its Play button. @type {[string, string, number][]} */
const GAMES = [["defense", "Cluster Defense", ACCENTS.defense], ["lander", "Head Lander", ACCENTS.lander], ["paintball", "Night Paintball", ACCENTS.paintball]];

await setUp();
for (const [game, title, accent] of GAMES) {
  const profile = mkdtempSync(join(scratch, "firefox-"));
  const lines = Object.entries(SETTINGS).map(([key, value]) => `user_pref("${key}", ${JSON.stringify(value)});`);
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const firefox = start("firefox-esr", ["--profile", profile, "--width", "1100", "--height", "800", exported(game).url], { HOME: profile });
  let said = "";
  firefox.child.stdout.on("data", (chunk) => (said += chunk));
  const window = await windowCalled(title);
  const picture = () => new Picture(screenshot(window));
  await until("the title menu", () => picture().count(accent) > 10_000);
  xdotool("windowactivate", "--sync", window, "key", "Return");
  await until("the game", () => picture().count(accent) < 10_000);
  await sleep(2000);
  writeFileSync(join(process.argv[2], `firefox-${game}.png`), picture().png);
  firefox.child.kill();
  assert.doesNotMatch(said, /console\.error|JavaScript error: http/);
}
await tearDown();
