// A connection to a server. Its side is engine/transport/src/browser.rs.

/** Messages waiting for the player: some minutes' worth. A browser cannot be told to stop reading. */
const MOST_WAITING = 8192;

/** The clock by which messages are timed. */
export function nowMs() {
  return performance.now();
}

export class Socket {
  #keepSeatCode;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {{ atMs: number, bytes: Uint8Array }[]} */
  #inbox = [];
  /** What was sent before the socket opened. @type {Uint8Array[]} */
  #outbox = [];
  /** @type {string | undefined} */
  #ending;
  #hasEnded = false;

  /**
   * @param {string} url
   * @param {number} connectLimitS
   * @param {number} maxMessageBytes
   * @param {Uint8Array} heartbeat A message that is answered here, so that a hidden tab keeps its seat.
   * @param {Uint8Array} answer
   * @param {number} keepSeatCode What tells the server that a closing socket is not its player leaving.
   */
  constructor(url, connectLimitS, maxMessageBytes, heartbeat, answer, keepSeatCode) {
    this.#keepSeatCode = keepSeatCode;
    const refuse = (/** @type {string} */ cause) => this.#end(`Could not connect to ${url}: ${cause}`);
    const isLocal = /^ws:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/.test(url);
    if (location.protocol === "https:" && url.startsWith("ws:") && !isLocal) {
      refuse("an HTTPS page can only reach a wss:// server. Ask the host to press Let phones join, and open that page.");
      return;
    }
    try {
      this.#socket = new WebSocket(url);
    } catch (error) {
      refuse(String(error));
      return;
    }
    const socket = this.#socket;
    const limit = setTimeout(() => refuse(`no answer in ${connectLimitS} seconds`), connectLimitS * 1000);
    socket.binaryType = "arraybuffer";
    // A browser does not tell a page which of the two it was.
    socket.onclose = () =>
      refuse(
        `nothing is there, or it does not allow this page. A server needs --allow-origin ${location.origin}. ` +
          "For a friend's game, ask them to press Let phones join, and open that page.",
      );
    socket.onopen = () => {
      clearTimeout(limit);
      socket.onclose = ({ wasClean }) =>
        this.#end(wasClean ? "The server closed the connection." : "The connection was lost.");
      this.#outbox.splice(0).forEach((message) => socket.send(message));
    };
    socket.onmessage = ({ data }) => {
      if (!(data instanceof ArrayBuffer)) return;
      if (data.byteLength > maxMessageBytes || this.#inbox.length >= MOST_WAITING) {
        this.#end("The connection was closed, because more came than the game could take.");
        return;
      }
      const bytes = new Uint8Array(data);
      this.#inbox.push({ atMs: nowMs(), bytes });
      if (bytes.length === heartbeat.length && bytes.every((byte, index) => byte === heartbeat[index])) this.send(answer);
    };
  }

  isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {Uint8Array} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
    else if (!this.#hasEnded) this.#outbox.push(message);
  }

  receive() {
    return this.#inbox.shift();
  }

  /** Why the connection has ended, once. */
  takeEnding() {
    const ending = this.#ending;
    this.#ending = undefined;
    return ending;
  }

  /** Closes it, and gives up the player's seat. */
  close() {
    this.#hasEnded = true;
    this.#socket?.close();
  }

  /** Closes it, and keeps the seat. */
  breakOff() {
    this.#hasEnded = true;
    this.#socket?.close(this.#keepSeatCode);
  }

  /** @param {string} reason */
  #end(reason) {
    if (this.#hasEnded) return;
    this.#ending = reason;
    this.breakOff();
  }
}
