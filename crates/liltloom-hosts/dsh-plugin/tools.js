// The model's tools, present only while the user has them on.

import { eventAt } from "./dialect.js";
import { dialogueOf, entryOf } from "./messages.js";

/** @import { History } from "./history.js" */
/** @import { Child } from "./child.js" */
/** @import { Context, Tool, Values } from "./types.js" */

export class Tools {
  /** @type {Context | undefined} */
  #host;
  /** What removes each. @type {Map<string, () => void>} */
  #registered = new Map();
  #child;
  #history;

  /** @param {Child} child @param {History} history */
  constructor(child, history) {
    this.#child = child;
    this.#history = history;
  }

  /** A layer's tool is there exactly while the layer is on. @param {string} name @returns {boolean} */
  has(name) {
    return this.#registered.has(name);
  }

  /** @param {Context} host @returns {Promise<void>} */
  attach(host) {
    this.#host = host;
    host.effect(() => () => {
      this.#host = undefined;
      this.#registered.clear();
    });
    return this.refresh();
  }

  /** @returns {Promise<void>} */
  async refresh() {
    const offered = await this.#child.call("tools/list");
    for (const [name, remove] of this.#registered) {
      if (!offered.some((tool) => tool.name === name) && this.#registered.delete(name)) remove();
    }
    for (const tool of offered.filter(({ name }) => !this.#registered.has(name))) {
      if (this.#host) this.#registered.set(tool.name, this.#host.tools.register(this.#adapted(tool)));
    }
  }

  /** @param {Values["tools/list"][number]} tool @returns {Tool} */
  #adapted({ name, description, inputSchema }) {
    return {
      name,
      description,
      parameters: inputSchema,
      output: { schema: { type: "string" }, render: (_args, text) => [{ type: "text", text }] },
      execute: async (args, { agent }) => {
        const caller = { sessionId: agent?.session.id, workspace: agent?.session.header.cwd };
        const seqs = name === "context" && agent ? dialogueOf(agent.session) : undefined;
        const history = seqs?.map((seq) => entryOf(agent && eventAt(agent.session, seq)));
        const { text, replacement } = await this.#child.call("tools/call", {
          name,
          arguments: args,
          ...caller,
          history,
        });
        if (agent && seqs && replacement) this.#history.hold(agent.session, seqs, replacement);
        return text;
      },
    };
  }
}
