// Lends DSH's providers to the binary, as an OpenAI-compatible endpoint on loopback behind a token.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

import { note } from "./messages.js";

/** @import { IncomingMessage, Server, ServerResponse } from "node:http" */
/** @import { Child } from "./child.js" */
/** @import { Completion, Context } from "./types.js" */

export class Bridge {
  /** @type {Promise<Server> | undefined} */
  #server;
  #token = randomUUID();
  #child;
  #ctx;

  /** @param {Child} child @param {Context} ctx */
  constructor(child, ctx) {
    this.#child = child;
    this.#ctx = ctx;
  }

  /** It listens only once the user has named one of DSH's providers. @returns {Promise<void>} */
  async refresh() {
    if (!(await this.#child.call("route/read")).route?.provider) return this.close();
    this.#server ??= this.#listen();
    const address = (await this.#server).address();
    const port = typeof address === "object" ? address?.port : undefined;
    await this.#child.call("route/bridge", { url: `http://127.0.0.1:${port}`, token: this.#token });
  }

  /** @returns {Promise<void>} */
  async close() {
    const server = this.#server;
    this.#server = undefined;
    (await server)?.close().closeAllConnections();
  }

  /** @returns {Promise<Server>} */
  async #listen() {
    const server = createServer((request, reply) =>
      this.#answer(request, reply).catch(() => reply.writeHead(400).end()),
    );
    await once(server.listen(0, "127.0.0.1").unref(), "listening");
    return server;
  }

  /** @param {IncomingMessage} request @param {ServerResponse} reply @returns {Promise<unknown>} */
  async #answer(request, reply) {
    const llm = this.#ctx.get("llm");
    if (!llm || request.headers.authorization !== `Bearer ${this.#token}`) return reply.writeHead(401).end();
    const { provider, model, messages, max_tokens: maxTokens } = /** @type {Completion} */ (await json(request));
    const abandoned = new AbortController();
    reply.once("close", () => abandoned.abort());
    // Thinking would use up the few tokens allowed.
    const efforts = (await llm.resolveModelInfo(provider, model)).reasoning?.efforts ?? [];
    const thinking = efforts.some(({ id }) => id === "off") ? { reasoningEffort: "off" } : {};
    const [system, input] = messages.map(({ content }) => content);
    const call = {
      provider,
      model,
      system,
      messages: [note(undefined, input ?? "")],
      maxTokens,
      signal: abandoned.signal,
      ...thinking,
    };

    let content = "";
    let usage;
    for await (const chunk of llm.stream(call)) {
      if (chunk.type === "text-delta") content += chunk.text;
      if (chunk.type === "usage") {
        const { inputTokens, cacheReadTokens = 0, outputTokens } = chunk.usage;
        usage = { prompt_tokens: inputTokens + cacheReadTokens, completion_tokens: outputTokens };
      }
      if (chunk.type !== "finish") continue;
      const { kind, failure } = chunk.reason;
      if (failure) return reply.writeHead(failure.status ?? (failure.code === "RATE_LIMIT" ? 429 : 502)).end();
      const choice = { message: { content }, finish_reason: kind === "stop" ? "stop" : "length" };
      return reply.end(JSON.stringify({ choices: [choice], usage }));
    }
    return reply.writeHead(502).end();
  }
}
