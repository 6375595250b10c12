// One `liltloom rpc` child, started when it is needed and again if it dies.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** @import { Config, Json, Reply, Values } from "./types.js" */
/** @typedef {{ send(line: string): Promise<Reply | undefined>, stop(): Promise<void>, isAlive(): boolean }} Running */

/** Longer than the binary waits for the store's lock. */
const HUNG_MS = 60_000;
const EXIT_MS = 2_000;

export class Refusal extends Error {
  /** @param {Json} error */
  constructor({ code, message, retryable }) {
    super(String(message));
    this.code = String(code);
    this.retryable = retryable === true;
  }
}

export class Child {
  /** @type {Running | undefined} */
  #running;
  #config;
  #isClosed = false;

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
  }

  /**
   * @template {string} Op
   * @param {Op} op
   * @param {Json} [params]
   * @returns {Promise<Values[Op]>}
   */
  async call(op, params = {}) {
    const line = `${JSON.stringify({ op, params })}\n`;
    // The child may have died unnoticed since the last call.
    const reply = (await this.#send(line)) ?? (await this.#send(line));
    if (reply === undefined) {
      throw new Refusal({ code: "STORE_UNAVAILABLE", message: "liltloom does not answer: run `liltloom doctor`" });
    }
    if (!reply.ok) throw new Refusal(reply.error);
    return /** @type {Values[Op]} */ (reply.value);
  }

  /** Lets it finish what it was sent. @returns {Promise<void>} */
  async close() {
    this.#isClosed = true;
    await this.#running?.stop();
  }

  /** @param {string} line @returns {Promise<Reply | undefined>} */
  async #send(line) {
    if (this.#isClosed) return undefined;
    if (!this.#running?.isAlive()) this.#running = start(this.#config);
    return this.#running.send(line);
  }
}

/** @param {Config} config @returns {Running} */
function start({ program = "liltloom", home }) {
  const child = spawn(program, home ? ["rpc", "--home", home] : ["rpc"], {
    stdio: ["pipe", "pipe", "ignore"],
    windowsHide: true,
  });
  /** Replies come in the order of the requests. @type {((reply: Reply | undefined) => void)[]} */
  const waiting = [];
  let isAlive = true;
  const ended = new Promise((resolve) => child.once("error", resolve).once("close", resolve)).then(() => {
    isAlive = false;
    for (const answer of waiting.splice(0)) answer(undefined);
  });
  const killAfter = (/** @type {number} */ ms) => setTimeout(() => child.kill("SIGKILL"), ms).unref();
  child.stdin.on("error", () => child.kill());
  createInterface({ input: child.stdout }).on("line", (line) => {
    try {
      const reply = JSON.parse(line);
      waiting.shift()?.(reply);
    } catch {
      child.kill();
    }
  });
  return {
    isAlive: () => isAlive,
    send(line) {
      const timer = killAfter(HUNG_MS);
      child.stdin.write(line);
      return new Promise((answer) => waiting.push(answer)).finally(() => clearTimeout(timer));
    },
    async stop() {
      killAfter(EXIT_MS);
      child.stdin.end();
      await ended;
    },
  };
}
