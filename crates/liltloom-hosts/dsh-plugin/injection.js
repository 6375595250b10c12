// Keeping the model's history level with what the user allows: at most one packet, and only while it holds.

import { setTimeout as delay } from "node:timers/promises";

import { eventAt, eventsOf, inPlaceOf, isFrom } from "./dialect.js";
import { isTyped, note, PLUGIN, resultOf, rewriteResult, textOf } from "./messages.js";

/** @import { Child } from "./child.js" */
/** @import { Message, Session, Step } from "./types.js" */

const TOOL = "style_context";
const OPENING = "<liltloom-style>";
const WITHDRAWN = "(An earlier writing style reference was withdrawn.)";
/** After this long, the turn goes on without a packet. */
const PATIENCE_MS = 2_000;

export class Injection {
  /** The sessions that should hold a packet, which a compaction may take from them. @type {WeakSet<Session>} */
  #styled = new WeakSet();
  #child;

  /** @param {Child} child */
  constructor(child) {
    this.#child = child;
  }

  /**
   * Withdraws what no longer holds, and gives the messages to add to this step.
   * @param {Step} step
   * @param {(error: unknown) => null} report
   * @param {boolean} isFolded Whether older messages have just gone.
   * @returns {Promise<Message[]>}
   */
  async before(step, report, isFolded) {
    const { session } = step.agent;
    if (step.step === 1) withdrawFetched(session);
    const held = packetsIn(session);
    const late = delay(PATIENCE_MS, null, { ref: false });
    /** What the opt-in layers add, which stays in the history. @type {(string | undefined)[]} */
    const references = [];
    const asked = this.#wanted(step, held.at(-1)?.text, isFolded, references);
    const wanted = await Promise.race([asked.catch(report), late]);
    if (wanted === null) this.#styled.delete(session);
    else this.#styled.add(session);

    const kept = held.findLast(({ text }) => text === wanted);
    for (const { seq } of held.filter((packet) => packet !== kept)) {
      session.append("user/message", note(session, WITHDRAWN), inPlaceOf(session, [seq]));
    }
    return [kept ? null : wanted, ...references].flatMap((text) => (text ? [note(session, text)] : []));
  }

  /**
   * @param {Step} step
   * @param {string | undefined} held
   * @param {boolean} isFolded
   * @param {(string | undefined)[]} references
   * @returns {Promise<string | null>}
   */
  async #wanted({ agent: { session }, messages, step }, held, isFolded, references) {
    const sessionId = session.id;
    if (isFolded)
      references.push((await this.#child.call("history/restore", { sessionId, withLayers: true })).reference);
    const restored = async () => (await this.#child.call("history/restore", { sessionId })).context;
    const typed = messages.filter(isTyped);
    if (typed.length === 0) {
      const isInDoubt = held === undefined ? this.#styled.has(session) : step === 1;
      return isInDoubt ? restored() : (held ?? null);
    }
    const prompt = { text: typed.map(textOf).join("\n"), workspace: session.header.cwd };
    const turn = await this.#child.call("turn/begin", { sessionId, ...prompt, keepsHistory: true, apart: true });
    // DSH has no way to show a plugin's message but through the model.
    const untold = turn.notice
      ?.split("\n")
      .filter((line) => !turn.reference?.includes(line))
      .join("\n");
    references.push(turn.reference, untold && `<liltloom-notice>\nTell the user: ${untold}\n</liltloom-notice>`);
    if (turn.effect === "packet") return turn.context;
    if (turn.effect === "standing") return held ?? restored();
    // A remark in the middle of a turn does not end the response that the packet is for.
    return step > 1 && turn.effect === undefined ? (held ?? null) : null;
  }
}

/** Read from the history itself, so a resumed or forked session needs no memory of ours.
 * @param {Session} session @returns {{ seq: number, text: string }[]} */
function packetsIn(session) {
  return session.surface.nodes.flatMap((seq) => {
    const event = eventAt(session, seq);
    const text = event?.type === "user/message" && isFrom(event.data, PLUGIN) ? textOf(event.data) : "";
    return text.startsWith(OPENING) ? [{ seq, text }] : [];
  });
}

/** A packet that the model fetched was for the turn in which it did. @param {Session} session @returns {void} */
function withdrawFetched(session) {
  const calls = new Set(
    eventsOf(session).flatMap(({ type, data }) => (type === "tool/call" && data.name === TOOL ? [data.callId] : [])),
  );
  for (const seq of [...session.surface.nodes]) {
    const event = eventAt(session, seq);
    if (event?.type !== "tool/result" || !calls.has(event.data.message.source.callId)) continue;
    if (resultOf(event.data.message).startsWith(OPENING)) rewriteResult(session, seq, WITHDRAWN);
  }
}
