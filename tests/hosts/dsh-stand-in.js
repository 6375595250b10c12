// Just enough of DeepSeek Harness 0.2 to hold the plugin to the checks in its source. That release
// cannot be installed from npm, so this follows what was read.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BINARY } from "./world.js";

const message = (text, source) => ({
  id: crypto.randomUUID(),
  role: "user",
  content: [{ type: "text", text }],
  source,
});

class Session {
  id = "one";
  surface = { nodes: [] };
  #log = [];
  #emit;

  constructor(header, emit) {
    this.header = header;
    this.#emit = emit;
  }

  snapshotEvents = () => Object.freeze([...this.#log]);
  eventAt = (seq) => this.#log[seq];
  requestHeader = () => ({});
  requestContext = () => ({ contextWindow: 65536 });

  append(type, data, { surfaceOp } = {}) {
    if (type === "user/message") assert.notEqual(data.source.kind, "plugin");
    if (type === "tool/result") assert.ok(data.message.content.every((block) => block.type === "text"));
    const seq = this.#log.push({ type, data, time: Date.now() }) - 1;
    const { nodes } = this.surface;
    if (surfaceOp) {
      assert.deepEqual(Object.keys(surfaceOp).sort(), ["endSeq", "op", "startSeq"]);
      const start = nodes.indexOf(surfaceOp.startSeq);
      nodes.splice(start, nodes.indexOf(surfaceOp.endSeq) - start + 1, seq);
    } else if (/\/(message|result)$/.test(type)) nodes.push(seq);
    this.#emit(this, this.#log[seq]);
  }
}

/** It loads the package that `install` wrote. A warning from the plugin fails the test. */
export async function standIn(world, version = 4) {
  const folder = join(world.home, ".dsh/node_modules/liltloom-dsh");
  const manifest = JSON.parse(readFileSync(join(folder, "package.json")));
  assert.ok(manifest.version && !JSON.stringify(manifest).includes("dsh-client-runtime"));
  const [listeners, tools, routes, services, warnings] = [{}, new Map(), new Map(), {}, []];
  const ctx = {
    on: (name, listener) => Object.assign(listeners, { [name]: listener }),
    inject: (_, use) => use(ctx),
    effect: (start) => world.onLeaving(start()),
    provide: (name, service) => Object.assign(services, { [name]: service }),
    get: () => undefined,
    logger: { warn: (text) => warnings.push(text) },
    commands: { register() {} },
    tools: { register: (tool) => tools.set(tool.name, tool) && (() => tools.delete(tool.name)) },
    connection: {
      rpc: { handle: () => assert.fail("rpc.handle is gone") },
      fetch: { register: (route) => routes.set(route.path, route) },
    },
  };
  world.onLeaving(() => assert.deepEqual(warnings, []));
  (await import(join(folder, "index.js"))).apply(ctx, { program: BINARY, home: world.store });
  const session = new Session({ version, cwd: world.cwd }, listeners["session/event"]);
  session.append("system/message", { content: [] });

  return {
    /** Gives what the model would see. It may call one tool. */
    async say(text, [name, args] = []) {
      const step = { agent: { session }, messages: [message(text, { kind: "user" })], step: 1 };
      const { messages } = await listeners["agent/pre-step"](step, async () => ({
        kind: "enter",
        messages: step.messages,
      }));
      for (const added of messages) session.append("user/message", added);
      if (name) {
        const content = [{ type: "text", text: await tools.get(name).execute(args, step) }];
        session.append("tool/call", { name, callId: "call" });
        session.append("tool/result", { message: { role: "tool", source: { callId: "call" }, content } });
      }
      session.append("turn/end", {});
      await services.styleMemory.flush();
      return JSON.stringify(session.surface.nodes.map(session.eventAt));
    },
    async post(op, params) {
      const request = new Request("http://127.0.0.1/", { method: "POST", body: JSON.stringify({ op, params }) });
      return (await routes.get("/api/liltloom").fetch(request)).json();
    },
  };
}
