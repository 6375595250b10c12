// The model's tools, present only while the user has them on.

/** @import { Child } from "./child.js" */
/** @import { Context, Tool, Values } from "./types.js" */

export class Tools {
  /** @type {Context | undefined} */
  #host;
  /** What removes each. @type {Map<string, () => void>} */
  #registered = new Map();
  #child;

  /** @param {Child} child */
  constructor(child) {
    this.#child = child;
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
        return (await this.#child.call("tools/call", { name, arguments: args, ...caller })).text;
      },
    };
  }
}
