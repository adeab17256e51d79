// Says why the game cannot run here, or else starts it. This is no module, so that it also runs
// where modules do not: on a page that was opened as a file.
"use strict";

/**
 * Shows one of the project's words in place of the game. The page has them as data attributes.
 * @param {string} word
 * @param {string} [cause]
 */
function showFailure(word, cause = "") {
  const text = String(document.body.dataset[word]).split("{cause}").join(cause);
  document.querySelector("#cover")?.removeAttribute("hidden");
  document.querySelector("progress")?.remove();
  document.querySelector("#message")?.replaceChildren(text);
  document.exitPointerLock?.();
}

/** The key of the page's word for what keeps the game from running, if anything does. */
function obstacle() {
  if (location.protocol === "file:") return "needsServer";
  if (typeof WebAssembly !== "object") return "needsWebassembly";
  if (!document.createElement("canvas").getContext("webgl2")) return "needsWebgl";
  return undefined;
}

const missing = obstacle();
if (missing) {
  showFailure(missing);
} else {
  import("./load.js")
    .then(({ load }) => load((cause) => showFailure("cannotRun", cause)))
    .catch((error) => showFailure("notLoaded", error.message));
}
