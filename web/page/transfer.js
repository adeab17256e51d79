// Run files on their way out of the page, and into it.
import { post } from "./events.js";
import { lend } from "./storage.js";

/** More than a run may be, so that the player can say that it is too large without all of it. */
const MOST_READ_BYTES = 65_000_000;
const DOWNLOAD_KEPT_MS = 60_000;

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_KEPT_MS);
}

export function chooseRun() {
  const chooser = document.createElement("input");
  chooser.type = "file";
  chooser.addEventListener("change", () => watch(chooser.files?.[0]));
  chooser.click();
}

/** @param {File | undefined} file */
async function watch(file) {
  if (!file) return;
  const path = `chosen/${file.name}`;
  // A folder cannot be read, and the player then says that there is no such file.
  const bytes = await file.slice(0, MOST_READ_BYTES).arrayBuffer().catch(() => undefined);
  if (bytes) lend(path, new Uint8Array(bytes));
  post({ kind: "run", path });
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  watch(event.dataTransfer?.files[0]);
});
