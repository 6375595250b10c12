// Liltloom in DeepSeek Harness. The binary makes every decision; this carries events to it.

import { Bridge } from "./bridge.js";
import { answerBrowser } from "./browser.js";
import { Child, Refusal } from "./child.js";
import { eventsOf, handshake } from "./dialect.js";
import { History } from "./history.js";
import { Injection } from "./injection.js";
import { isTyped, note, textOf } from "./messages.js";
import { styleMemory } from "./service.js";
import { Tools } from "./tools.js";

/** @import { Config, Context, Session } from "./types.js" */

export const name = "liltloom";
export const inject = ["sessions"];

const EVERY_SESSION = { global: true };
/** As many as a review looks at. */
const REVIEWED = 12;

/** @param {Session} session @returns {boolean} */
const isTheUsers = (session) => session.header.origin !== "subagent";

/** @param {Session} session @returns {{ text: string, at: Date }[]} */
const lastTyped = (session) =>
  eventsOf(session)
    .flatMap((event) =>
      event.type === "user/message" && isTyped(event.data)
        ? [{ text: textOf(event.data), at: new Date(event.time) }]
        : [],
    )
    .slice(-REVIEWED);

/** @param {unknown} error @returns {string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Context} ctx @param {Config} [config] @returns {void} */
export function apply(ctx, config = {}) {
  const child = new Child(config);
  const injection = new Injection(child);
  const history = new History(child, ctx);
  const tools = new Tools(child, history);
  const bridge = new Bridge(child, ctx);
  /** Nothing here may fail the user's turn. @param {unknown} error @returns {null} */
  const report = (error) => {
    ctx.logger.warn(`liltloom: ${messageOf(error)}`);
    // A refusal is the binary's own answer, and anything else a surprise that `doctor` should show.
    if (!(error instanceof Refusal)) child.call("dsh/failure").catch(() => {});
    return null;
  };
  const refreshTools = () => Promise.all([tools.refresh(), bridge.refresh()]).catch(report);
  /** @param {Session} session @returns {Promise<void>} */
  const endTurn = async (session) => {
    const caller = { sessionId: session.id };
    const [{ review }] = await Promise.all([child.call("turn/end", caller), refreshTools()]);
    if (review)
      await child.call("turn/review-later", { ...caller, workspace: session.header.cwd, messages: lastTyped(session) });
  };
  ctx.effect(() => () => bridge.close().then(() => child.close()));
  ctx.provide("styleMemory", styleMemory(child, refreshTools));

  ctx.on(
    "session/event",
    (session, { type, data }) => {
      if (!isTheUsers(session)) return;
      const caller = { sessionId: session.id, workspace: session.header.cwd };
      if (type === "user/message" && isTyped(data)) {
        child.call("message/observe", { ...caller, text: textOf(data) }).catch(report);
      } else if (type === "assistant/message" && textOf(data.message) !== "") {
        child.call("reply/observe", { ...caller, text: textOf(data.message) }).catch(report);
      } else if (type === "turn/end") {
        endTurn(session).catch(report);
      }
    },
    EVERY_SESSION,
  );

  ctx.on(
    "agent/pre-step",
    async (step, next) => {
      const decision = await next();
      if (decision.kind !== "enter" || !isTheUsers(step.agent.session)) return decision;
      const trimmed = await history.before(step.agent, tools.has("context")).catch(report);
      const added = (await injection.before(step, report, trimmed?.isFolded === true).catch(report)) ?? [];
      if (trimmed?.hint) added.push(note(step.agent.session, trimmed.hint));
      if (step.step === 1) child.call("dsh/handshake", handshake(step.agent.session)).catch(report);
      return added.length > 0 ? { ...decision, messages: [...decision.messages, ...added] } : decision;
    },
    EVERY_SESSION,
  );

  ctx.inject(["tools"], async (host) => void (await tools.attach(host).then(refreshTools, report)));

  ctx.inject(["commands"], (host) => {
    for (const name of ["liltloom", "style-memory"]) {
      host.commands.register({
        name,
        description: "语织：查看和控制你的写作风格 / see and control your writing style",
        input: { hint: "[status|list|add|preview|use|off|memory|private|help]" },
        recordInput: false,
        async handler({ agent: { session }, rawInput }) {
          const request = { line: rawInput, sessionId: session.id, workspace: session.header.cwd };
          const failed = (/** @type {unknown} */ error) => ({ done: false, text: messageOf(error) });
          // The route may have been set elsewhere since the last turn.
          await bridge.refresh().catch(report);
          const { done, text } = await child.call("command/run", request).catch(failed);
          await refreshTools();
          return { kind: done ? "success" : "error", text };
        },
      });
    }
  });

  ctx.inject(["connection"], (host) => answerBrowser(host, child));
}
