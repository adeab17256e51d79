// Fetches the player and the game behind a loading bar, and starts them.
import * as page from "./page.js";
import * as storage from "./storage.js";

const { player, bundle, bytes, database } = document.body.dataset;
let fetchedBytes = 0;

/** Fetches a file of the site, and moves the bar as it comes. @param {string} path */
async function fetchCounted(path) {
  const response = await fetch(path);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${path}`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      fetchedBytes += chunk.length;
      document.querySelector("progress")?.setAttribute("value", String(fetchedBytes / Number(bytes)));
      controller.enqueue(chunk);
    },
  });
  // With this type the code compiles as it comes, whatever type the host gives it.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** @param {(cause: string) => void} showFailure */
export async function load(showFailure) {
  const [glue, code, game] = await Promise.all([
    import(new URL("player.js", import.meta.url).href),
    WebAssembly.compileStreaming(fetchCounted(`${player}/player_bg.wasm`)),
    fetchCounted(String(bundle)).then((response) => response.arrayBuffer()),
    storage.open(String(database)),
  ]);
  page.start(new Uint8Array(game), showFailure);
  // After a panic, the player has said more than this error does.
  await glue.default({ module_or_path: code }).catch((/** @type {Error} */ error) => page.fail(error.message));
}
