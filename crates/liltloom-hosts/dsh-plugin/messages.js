// DSH's messages as plain text, and ours as DSH's.

import { randomUUID } from "node:crypto";

import { eventAt, inPlaceOf, sourceFor } from "./dialect.js";

/** @import { Block, Message, Session, SessionEvent } from "./types.js" */

export const PLUGIN = "liltloom";

/** @param {{ content: Block[] }} message @returns {string} */
export const textOf = (message) =>
  message.content
    .filter((block) => block.type === "text")
    .map((block) => block.text)
    .join("\n");

/** @param {Message} message @returns {boolean} */
export const isTyped = (message) => message.source.kind === "user";

/** A message is taken verbatim, where a system prompt would be a template. @param {Session | undefined} session @param {string} text @returns {Message} */
export function note(session, text) {
  const source = sourceFor(session, PLUGIN);
  return { id: randomUUID(), role: "user", content: [{ type: "text", text }], source };
}

/** Before format 4, a result's blocks lie one level further in. @param {{ content: Block[] }} message @returns {string} */
export const resultOf = ({ content }) => textOf({ content: content.flatMap((block) => block.content ?? [block]) });

/** @param {Session} session @param {number} seq @param {string} text @returns {void} */
export function rewriteResult(session, seq, text) {
  const event = eventAt(session, seq);
  if (event?.type !== "tool/result") return;
  const [blocks, old] = [[{ type: "text", text }], event.data.message.content];
  const content = old[0]?.content ? old.map((result) => ({ ...result, content: blocks })) : blocks;
  session.append(
    "tool/result",
    { ...event.data, message: { ...event.data.message, content } },
    inPlaceOf(session, [seq]),
  );
}

/** The history that may be trimmed, which leaves out the host's own instructions. @param {Session} session @returns {number[]} */
export const dialogueOf = (session) =>
  session.surface.nodes.filter((seq) => !/^(system|developer)\//.test(eventAt(session, seq)?.type ?? ""));

/** @typedef {{ role: string, text: string, attached?: boolean }} Said */

/** @param {SessionEvent | undefined} event @returns {Said & { at?: string }} */
export const entryOf = (event) => ({ ...saidIn(event), ...(event && { at: new Date(event.time).toISOString() }) });

/** @param {SessionEvent | undefined} event @returns {Said} */
function saidIn(event) {
  switch (event?.type) {
    case "user/message":
      return { role: isTyped(event.data) ? "user" : "plugin", text: textOf(event.data) };
    case "assistant/message": {
      const calls = event.data.message.content.filter((block) => block.type === "tool-call");
      const lines = [textOf(event.data.message), ...calls.map((call) => `${call.name} ${call.arguments}`)];
      return { role: "assistant", text: lines.filter(Boolean).join("\n") };
    }
    case "tool/result":
      return { role: "tool", text: resultOf(event.data.message), attached: true };
    default:
      return { role: "plugin", text: "" };
  }
}
