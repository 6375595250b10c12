// Liltloom in DeepSeek Harness. The binary makes every decision; this carries events to it.

import { Child, Refusal } from "./child.js";
import { Injection, isTyped, textOf } from "./injection.js";
import { styleMemory } from "./service.js";
import { Tools } from "./tools.js";

/** @import { Config, Context, Session } from "./types.js" */

export const name = "liltloom";
export const inject = ["sessions"];

const EVERY_SESSION = { global: true };
/** What the status bar and the settings tab need. */
const BROWSER_OPS = ["activation/read", "activation/deactivate", "page/serve"];

/** @param {Session} session @returns {boolean} */
const isTheUsers = (session) => session.header.origin !== "subagent";

/** @param {unknown} error @returns {string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Context} ctx @param {Config} [config] @returns {void} */
export function apply(ctx, config = {}) {
  const child = new Child(config);
  const injection = new Injection(child);
  const tools = new Tools(child);
  /** Nothing here may fail the user's turn. @param {unknown} error @returns {null} */
  const report = (error) => {
    ctx.logger.warn(`liltloom: ${messageOf(error)}`);
    return null;
  };
  const refreshTools = () => tools.refresh().catch(report);
  ctx.effect(() => () => child.close());
  ctx.provide("styleMemory", styleMemory(child, refreshTools));

  ctx.on(
    "session/event",
    (session, { type, data }) => {
      if (!isTheUsers(session)) return;
      if (type === "user/message" && isTyped(data)) {
        child.call("message/observe", { text: textOf(data), workspace: session.header.cwd }).catch(report);
      } else if (type === "turn/end") {
        child.call("turn/end", { sessionId: session.id }).then(refreshTools, report);
      }
    },
    EVERY_SESSION,
  );

  ctx.on(
    "agent/pre-step",
    async (step, next) => {
      const decision = await next();
      if (decision.kind !== "enter" || !isTheUsers(step.agent.session)) return decision;
      const added = await injection.before(step, report).catch(report);
      return added?.length ? { ...decision, messages: [...decision.messages, ...added] } : decision;
    },
    EVERY_SESSION,
  );

  ctx.inject(["tools"], async (host) => void (await tools.attach(host).catch(report)));

  ctx.inject(["commands"], (host) => {
    for (const name of ["liltloom", "style-memory"]) {
      host.commands.register({
        name,
        description: "语织：查看和控制你的写作风格 / see and control your writing style",
        input: { hint: "[status|list|add|preview|use|off|help]" },
        recordInput: false,
        async handler({ agent: { session }, rawInput }) {
          const request = { line: rawInput, sessionId: session.id, workspace: session.header.cwd };
          const failed = (/** @type {unknown} */ error) => ({ done: false, text: messageOf(error) });
          const { done, text } = await child.call("command/run", request).catch(failed);
          await refreshTools();
          return { kind: done ? "success" : "error", text };
        },
      });
    }
  });

  ctx.inject(["connection"], (host) => {
    host.connection.rpc.handle(
      "/liltloom",
      async (op, params) => {
        try {
          if (!BROWSER_OPS.includes(op)) throw new Refusal({ code: "UNKNOWN_OPERATION", message: op });
          return { ok: true, value: await child.call(op, params) };
        } catch (error) {
          return { ok: false, error: { code: "internal", message: messageOf(error), details: {} } };
        }
      },
      { authority: "loopback" },
    );
  });
}
