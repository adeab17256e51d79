// The player's files, by path. Its side is engine/core/src/storage.
//
// Settings and scores are in localStorage, which is read afresh each time, so that two tabs never
// undo each other's. Runs would soon fill that, so they are in IndexedDB, and in memory because the
// player cannot wait for a read. Where a browser blocks either, the files last as long as the page.
//
// A run grows each second, so each addition is a record of its own, under [path, offset].

/** @typedef {{ parts: Uint8Array[], size: number, writtenMs: number }} HeldFile */

const STORE = "files";
/** Some browsers never answer when storage is blocked. */
const OPEN_LIMIT_MS = 3000;

/** The runs, and any text that localStorage has refused. @type {Map<string, HeldFile>} */
const files = new Map();
/** @type {IDBDatabase | undefined} */
let database;
/** @type {((store: IDBObjectStore) => void)[]} */
const changes = [];
/** Why the run that is being written is not reaching the database, if it is not. @type {string | undefined} */
let trouble;

const isText = (/** @type {string} */ path) => path.endsWith(".toml") && !path.startsWith("chosen/");

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Reads the runs that were kept in the database called `name`. @param {string} name */
export async function open(name) {
  const readAll = async () => {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    database = await answerTo(request);
    const store = database.transaction(STORE).objectStore(STORE);
    const [keys, records] = await Promise.all([answerTo(store.getAllKeys()), answerTo(store.getAll())]);
    /** @type {[string, number][]} */ (keys).forEach(([path, offset], index) => {
      // What follows a part that was never written is of no use.
      if (offset === (files.get(path)?.size ?? 0)) hold(path, records[index].bytes, records[index].writtenMs);
    });
  };
  await Promise.race([
    readAll().catch((error) => console.info(`Runs last only as long as this page: ${error.message}`)),
    new Promise((resolve) => setTimeout(resolve, OPEN_LIMIT_MS)),
  ]);
}

/** Adds to a file in memory. @param {string} path @param {Uint8Array} bytes */
function hold(path, bytes, writtenMs = Date.now()) {
  const { parts, size } = files.get(path) ?? { parts: /** @type {Uint8Array[]} */ ([]), size: 0 };
  parts.push(bytes);
  files.set(path, { parts, size: size + bytes.length, writtenMs });
}

/**
 * One frame's changes are one transaction. So a run is never deleted unless the copy that takes its
 * place has been written, and deleting old runs makes room for a new one.
 * @param {(store: IDBObjectStore) => void} change
 */
function changeDatabase(change) {
  if (!database || changes.push(change) > 1) return;
  queueMicrotask(() => {
    const due = changes.splice(0);
    try {
      const transaction = /** @type {IDBDatabase} */ (database).transaction(STORE, "readwrite");
      transaction.onabort = () => (trouble = "the browser's storage is full");
      due.forEach((apply) => apply(transaction.objectStore(STORE)));
      // A page that is being closed does not get as far as committing by itself.
      transaction.commit();
    } catch {
      trouble = "the browser has closed its storage";
    }
  });
}

/** @param {string} path */
export function read(path) {
  const file = files.get(path);
  if (file) {
    const bytes = new Uint8Array(file.size);
    file.parts.reduce((offset, part) => (bytes.set(part, offset), offset + part.length), 0);
    return bytes;
  }
  try {
    const text = isText(path) ? localStorage.getItem(path) : null;
    return text === null ? undefined : new TextEncoder().encode(text);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} path @param {Uint8Array} bytes
 * @returns {string | undefined} Why the browser has refused it, if that is known yet.
 */
export function write(path, bytes) {
  if (!isText(path)) {
    trouble = undefined;
    remove(path);
    return append(path, bytes);
  }
  try {
    localStorage.setItem(path, new TextDecoder().decode(bytes));
    files.delete(path);
    return undefined;
  } catch {
    lend(path, bytes);
    return "the browser's storage is blocked or full";
  }
}

/** Holds a file for as long as the page lasts. @param {string} path @param {Uint8Array} bytes */
export function lend(path, bytes) {
  files.delete(path);
  hold(path, bytes);
}

/** Adds to a run, and returns what `write` does. @param {string} path @param {Uint8Array} bytes */
export function append(path, bytes) {
  const key = [path, files.get(path)?.size ?? 0];
  hold(path, bytes);
  changeDatabase((store) => store.put({ bytes, writtenMs: Date.now() }, key));
  return trouble;
}

/** @param {string} path */
export function size(path) {
  return files.get(path)?.size ?? read(path)?.length;
}

/** @param {string} path */
export function writtenMs(path) {
  return files.get(path)?.writtenMs;
}

/** Deletes a run. @param {string} path */
export function remove(path) {
  files.delete(path);
  changeDatabase((store) => store.delete(IDBKeyRange.bound([path, 0], [path, Infinity])));
}

/** The runs in `folder`. @param {string} folder */
export function list(folder) {
  return [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
}
