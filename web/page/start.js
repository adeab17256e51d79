// Says why the game cannot run here, or else starts it. This is no module, so that it also runs
// where modules do not: on a page that was opened as a file.
"use strict";

/** Shows `text` in place of the game. @param {string} text */
function showFailure(text) {
  document.querySelector("#cover")?.removeAttribute("hidden");
  document.querySelector("progress")?.remove();
  document.querySelector("#message")?.replaceChildren(text);
  document.exitPointerLock?.();
}

function obstacle() {
  if (location.protocol === "file:") {
    return (
      "A browser runs this game only from a web server. Upload the folder, or run " +
      "python3 -m http.server --bind 127.0.0.1 in it and open http://127.0.0.1:8000."
    );
  }
  if (typeof WebAssembly !== "object") {
    return "This game needs WebAssembly, which this browser lacks or has switched off.";
  }
  if (!document.createElement("canvas").getContext("webgl2")) {
    return (
      "This game needs WebGL2, which this browser lacks or has switched off. Switch on " +
      "graphics acceleration in its settings, or try a recent Chrome, Firefox or Safari."
    );
  }
  return undefined;
}

const cause = obstacle();
if (cause) {
  showFailure(cause);
} else {
  import("./load.js")
    .then(({ load }) => load(showFailure))
    .catch((error) => showFailure(`The game could not be loaded: ${error.message}\nReload the page to try again.`));
}
