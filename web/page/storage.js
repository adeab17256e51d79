// The player's files, by path. Its side is engine/core/src/storage.
//
// Settings and scores are in localStorage, which is read afresh each time, so that two tabs never
// undo each other's. Runs would soon fill that, so they are in IndexedDB, and in memory because the
// player cannot wait for a read. Where a browser blocks either, the files last as long as the page.

/** @typedef {{ bytes: Uint8Array, writtenMs: number }} StoredFile */

const STORE = "files";
/** Some browsers never answer when storage is blocked. */
const OPEN_LIMIT_MS = 3000;

/** The runs, and any text that localStorage has refused. @type {Map<string, StoredFile>} */
const files = new Map();
/** @type {IDBDatabase | undefined} */
let database;
/** Why the last run could not be written, if it could not. @type {string | undefined} */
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
    const [paths, kept] = await Promise.all([answerTo(store.getAllKeys()), answerTo(store.getAll())]);
    paths.forEach((path, index) => files.has(String(path)) || files.set(String(path), kept[index]));
  };
  await Promise.race([
    readAll().catch((error) => console.info(`Runs last only as long as this page: ${error.message}`)),
    new Promise((resolve) => setTimeout(resolve, OPEN_LIMIT_MS)),
  ]);
}

/** @param {(store: IDBObjectStore) => void} change */
function changeDatabase(change) {
  try {
    const transaction = database?.transaction(STORE, "readwrite");
    if (!transaction) return;
    transaction.oncomplete = () => (trouble = undefined);
    transaction.onabort = () => (trouble = "the browser's storage is full");
    change(transaction.objectStore(STORE));
    // A page that is being closed does not get as far as committing by itself.
    transaction.commit();
  } catch {
    trouble = "the browser has closed its storage";
  }
}

/** @param {string} path */
export function read(path) {
  if (files.has(path) || !isText(path)) return files.get(path)?.bytes;
  try {
    const text = localStorage.getItem(path);
    return text === null ? undefined : new TextEncoder().encode(text);
  } catch {
    return undefined;
  }
}

/**
 * @param {string} path @param {Uint8Array} bytes
 * @returns {string | undefined} Why it will not outlast the page, if it will not.
 */
export function write(path, bytes) {
  lend(path, bytes);
  if (!isText(path)) {
    changeDatabase((store) => store.put(files.get(path), path));
    return trouble;
  }
  try {
    localStorage.setItem(path, new TextDecoder().decode(bytes));
    files.delete(path);
    return undefined;
  } catch {
    return "the browser's storage is blocked or full";
  }
}

/** Holds a file for as long as the page lasts. @param {string} path @param {Uint8Array} bytes */
export function lend(path, bytes) {
  files.set(path, { bytes, writtenMs: Date.now() });
}

/** @param {string} path @param {Uint8Array} more */
export function append(path, more) {
  const old = read(path) ?? new Uint8Array();
  const bytes = new Uint8Array(old.length + more.length);
  bytes.set(old);
  bytes.set(more, old.length);
  return write(path, bytes);
}

/** @param {string} path */
export function size(path) {
  return read(path)?.length;
}

/** @param {string} path */
export function writtenMs(path) {
  return files.get(path)?.writtenMs;
}

/** Deletes a run. @param {string} path */
export function remove(path) {
  files.delete(path);
  changeDatabase((store) => store.delete(path));
}

/** The runs in `folder`. @param {string} folder */
export function list(folder) {
  return [...files.keys()].filter((path) => path.startsWith(`${folder}/`));
}
