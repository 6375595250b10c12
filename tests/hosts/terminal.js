// A host's own interface, typed into through tmux.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";

const PATIENCE_MS = 60_000;
/** Hosts take faster typing for a paste, and Enter for part of it. */
const PAUSE_MS = 1_000;

export class Terminal {
  #world;
  #isClosed = false;

  constructor(world, command) {
    this.#world = world;
    this.#tmux("new-session", "-d", "-x", "140", "-y", "50", "--", "env", ...command);
    world.onLeaving(() => this.close());
  }

  async close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    await delay(PAUSE_MS);
    this.#tmux("kill-server");
    await delay(PAUSE_MS);
  }

  get screen() {
    return this.#tmux("capture-pane", "-p");
  }

  async press(key) {
    await delay(PAUSE_MS);
    this.#tmux("send-keys", key);
  }

  async enter(text) {
    await delay(PAUSE_MS);
    this.#tmux("send-keys", "-l", text);
    await this.press("Enter");
  }

  async until(holds) {
    for (const began = Date.now(); !holds(); await delay(100)) {
      if (Date.now() - began > PATIENCE_MS) throw new Error(`never true: ${holds}\n${this.screen}`);
    }
  }

  shows(pattern) {
    return this.until(() => pattern.test(this.screen));
  }

  #tmux(...args) {
    const { home, cwd, env } = this.#world;
    const options = { cwd, env: { ...env, LANG: "C.UTF-8" }, encoding: "utf8" };
    return execFileSync("tmux", ["-S", join(home, "tmux"), ...args], options);
  }
}
