// A screen of the tests' own, and the real programs that run on it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const BUILDS = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
/** `scripts/test` puts the program here, with the web player beside it as in an archive. */
export const NIGHTJAR = join(BUILDS, "web-tests/nightjar");
export const SERVER = join(BUILDS, "debug/nightjar-server");

/** Only a test that is going to fail waits this long. */
const PATIENCE_MS = 180_000;

export const scratch = mkdtempSync(join(tmpdir(), "nightjar-web-"));
/** @type {import("node:child_process").ChildProcess[]} */
const children = [];
process.on("exit", () => {
  children.forEach((child) => child.kill());
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

/**
 * Calls `probe` until it gives something.
 * @template T @param {string} what @param {() => T | Promise<T>} probe
 */
export async function until(what, probe) {
  for (const began = Date.now(); Date.now() - began < PATIENCE_MS; await sleep(100)) {
    const found = await probe();
    if (found) return /** @type {NonNullable<T>} */ (found);
  }
  throw new Error(`gave up waiting for ${what}`);
}

/**
 * Starts a program that ends with the tests, and that does not keep them from ending.
 * @param {string} program @param {string[]} args @param {NodeJS.ProcessEnv} [variables]
 */
export function start(program, args, variables) {
  const child = spawn(program, args, { cwd: scratch, env: { ...process.env, ...variables } });
  const running = { child, log: "" };
  child.stderr.on("data", (chunk) => (running.log += chunk));
  children.push(child);
  [child, child.stdin, child.stdout, child.stderr].forEach((it) => /** @type {{ unref(): void }} */ (it).unref());
  return running;
}

/** @param {...(string | number)} args */
export function xdotool(...args) {
  return execFileSync("xdotool", args.map(String), { encoding: "utf8", stdio: "pipe" }).trim();
}

/** @param {...(string | number)} args */
function tryXdotool(...args) {
  try {
    return xdotool(...args);
  } catch {
    return undefined;
  }
}

/** @param {string} title */
export function windowCalled(title) {
  return until(`a window called ${title}`, () => tryXdotool("search", "--onlyvisible", "--limit", 1, "--name", title));
}

/** A window's picture, as a PNG. @param {string} id */
export function screenshot(id) {
  return execFileSync("import", ["-silent", "-window", id, "png24:-"], { maxBuffer: 1e8 });
}

export async function startScreen() {
  const { child } = start("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "2600x1600x24"]);
  const keepAlive = setTimeout(() => {}, PATIENCE_MS);
  const [number] = await once(child.stdout, "data");
  clearTimeout(keepAlive);
  process.env.DISPLAY = `:${String(number).trim()}`;
  delete process.env.WAYLAND_DISPLAY;
  start("openbox", []);
  await until("the window manager", () => tryXdotool("get_num_desktops"));
}

/** Runs a command of `nightjar`, and returns what it printed. @param {...string} args */
export function nightjar(...args) {
  return execFileSync(NIGHTJAR, args, { cwd: scratch, encoding: "utf8" });
}

/**
 * A copy of the built-in project.
 * @param {Record<string, Record<string, number | string>>} [changes] New values as TOML, by file under assets and by key.
 */
export function project(changes = {}) {
  const folder = mkdtempSync(join(scratch, "project-"));
  cpSync(join(ROOT, "assets"), join(folder, "assets"), { recursive: true });
  for (const [file, values] of Object.entries(changes)) {
    const path = join(folder, "assets", file);
    let text = readFileSync(path, "utf8");
    for (const [key, value] of Object.entries(values)) {
      const line = new RegExp(`^${key} = (\\[\\n[^]*?^\\]|.*)$`, "m");
      if (!line.test(text)) throw new Error(`${file} has no ${key}`);
      text = text.replace(line, `${key} = ${value}`);
    }
    writeFileSync(path, text);
  }
  return folder;
}

/** @type {Set<{ picture(): Buffer, close(): void }>} */
export const openWindows = new Set();

/** Opens a native window of 1280 by 720, with folders of its own. @param {...string} args */
export async function nativeWindow(...args) {
  const home = mkdtempSync(join(scratch, "home-"));
  const running = start(NIGHTJAR, args, { XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, WINIT_X11_SCALE_FACTOR: "1" });
  const pid = String(running.child.pid);
  const id = await until("a window", () => tryXdotool("search", "--onlyvisible", "--limit", 1, "--pid", pid));
  const focus = () => xdotool("windowactivate", "--sync", id);
  const window = {
    home,
    focus,
    close() {
      openWindows.delete(window);
      running.child.kill();
    },
    picture: () => screenshot(id),
    /** Waits for a line of its log. @param {RegExp} line */
    logs: (line) => until(String(line), () => running.log.match(line)),
    log: () => running.log,
    /** @param {number} x @param {number} y */
    click(x, y) {
      focus();
      xdotool("mousemove", "--window", id, x, y, "sleep", 0.3, "click", 1);
    },
  };
  openWindows.add(window);
  return window;
}
