// A mock model on loopback, in each host's dialect. It keeps what it is sent.

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const ANSWER = "好的。";

function chatCompletion({ calls = [], content = calls.length > 0 ? undefined : ANSWER, usage }, nth) {
  const toolCalls = calls.map(([name, args], index) => {
    return { index, id: `call_${nth}_${index}`, type: "function", function: { name, arguments: JSON.stringify(args) } };
  });
  const [delta, reason] = calls.length > 0 ? [{ content, tool_calls: toolCalls }, "tool_calls"] : [{ content }, "stop"];
  return [{ choices: [{ index: 0, delta, finish_reason: reason }], usage }, "[DONE]"];
}

function anthropicMessage({ calls: [call] = [] }, nth) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id: `msg_${crypto.randomUUID()}`, type: "message", role: "assistant", model: "mock", content: [] };
  const [block, delta] = call
    ? [
        { type: "tool_use", id: `toolu_${nth}`, name: call[0], input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(call[1]) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: ANSWER },
      ];
  return [
    { type: "message_start", message: { ...message, usage } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function response({ calls: [call] = [] }, nth) {
  const item = call
    ? {
        type: "function_call",
        call_id: `call_${nth}`,
        name: call[0],
        namespace: call[2],
        arguments: JSON.stringify(call[1]),
      }
    : { type: "message", role: "assistant", content: [{ type: "output_text", text: ANSWER }] };
  return [
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id: "response" } },
  ];
}

const generated = (part) => ({ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] });

function generatedStream({ calls: [call] = [] }) {
  const part = call ? { functionCall: { name: call[0], args: call[1] } } : { text: ANSWER };
  // Gemini CLI keeps a summary only if it is smaller than the count that it was last told.
  return [{ ...generated(part), usageMetadata: { promptTokenCount: 100_000 } }];
}

const STREAMS = {
  "/chat/completions": chatCompletion,
  "/messages": anthropicMessage,
  "/responses": response,
  ":streamGenerateContent": generatedStream,
};

export class Model {
  requests = [];
  /** The same, as they were sent. */
  bodies = [];
  /** What the next answers give: `content`, `calls` and `usage`, or an HTTP `status`. */
  script = [];
  /** Whether a request takes its answer from the script. A host makes others, such as for a title. */
  isScripted = () => true;

  static async start(t) {
    const model = new Model();
    const server = createServer((request, reply) => model.#answer(request, reply).catch(() => reply.destroy()));
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => server.close().closeAllConnections());
    model.url = `http://127.0.0.1:${server.address().port}`;
    return model;
  }

  /** The next answer calls this tool. */
  willCall(name, args = {}, namespace = undefined) {
    this.script.push({ calls: [[name, args, namespace]] });
  }

  /** The latest request, as text. */
  get heard() {
    return JSON.stringify(this.requests.at(-1));
  }

  async #answer(request, reply) {
    const [path, body] = [request.url.split("?")[0], await text(request)];
    if (path.endsWith(":generateContent")) {
      return reply
        .setHeader("content-type", "application/json")
        .end(JSON.stringify(generated({ text: `<state_snapshot>${ANSWER}</state_snapshot>` })));
    }
    const stream = Object.entries(STREAMS).find(([ending]) => path.endsWith(ending))?.[1];
    if (!stream) return reply.writeHead(404).end();
    this.requests.push(JSON.parse(body));
    this.bodies.push(body);
    const next = (this.isScripted(this.requests.at(-1)) && this.script.shift()) || {};
    if (next.status) return reply.writeHead(next.status).end(JSON.stringify({ error: { message: "scripted" } }));
    reply.setHeader("content-type", "text/event-stream");
    for (const event of stream(next, this.bodies.length)) {
      if (event.type) reply.write(`event: ${event.type}\n`);
      reply.write(`data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
    }
    reply.end();
  }
}
