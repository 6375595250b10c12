// Carrying out what the context layer decides for a history.

import { eventAt, eventsOf, inPlaceOf, isSummary } from "./dialect.js";
import { dialogueOf, entryOf, note, rewriteResult } from "./messages.js";

/** @import { Child } from "./child.js" */
/** @import { Agent, Context, Replacement, Session } from "./types.js" */

/** DSH's own, which steps in only at a higher pressure than ours, and so owns nothing before then. */
const STOCK_ENGINE = "BasicCompactionEngine";

export class History {
  /** The model's own summary, which cannot be applied in the middle of its step.
   * @type {WeakMap<Session, { seqs: number[], replacement: Replacement }>} */
  #waiting = new WeakMap();
  /** How many of each session's events have been looked at. @type {WeakMap<Session, number>} */
  #seen = new WeakMap();
  #child;
  #ctx;

  /** @param {Child} child @param {Context} ctx */
  constructor(child, ctx) {
    this.#child = child;
    this.#ctx = ctx;
  }

  /** @param {Session} session @param {number[]} seqs @param {Replacement} replacement @returns {void} */
  hold(session, seqs, replacement) {
    this.#waiting.set(session, { seqs, replacement });
  }

  /**
   * Gives whether older messages have gone since the last step, and a hint to add.
   * @param {Agent} agent
   * @param {boolean} isOn Whether the context layer is.
   * @returns {Promise<{ isFolded: boolean, hint?: string | null }>}
   */
  async before(agent, isOn) {
    const { session } = agent;
    const caller = { sessionId: session.id, workspace: session.header.cwd };
    const compacted = this.#compactedByHost(session);
    if (!isOn) return { isFolded: compacted.length > 0 };
    if (compacted.length > 0) {
      await this.#child.call("context/archive", {
        ...caller,
        messages: compacted.map((seq) => entryOf(eventAt(session, seq))),
      });
    }
    const waiting = this.#waiting.get(session);
    this.#waiting.delete(session);
    const isSummarised = waiting !== undefined && this.#replace(session, waiting.seqs, waiting.replacement);

    const seqs = dialogueOf(session);
    const { system = "", tools = [] } = session.requestHeader() ?? {};
    // In the web profile, each preset keeps an engine to itself.
    const engine = this.#ctx.get("agentPresets")?.serviceFor(agent, "compaction") ?? this.#ctx.get("compaction");
    const { replacements, hint } = await this.#child.call("context/trim", {
      ...caller,
      step: eventsOf(session).filter(({ type }) => type === "step/start").length,
      messages: seqs.map((seq) => entryOf(eventAt(session, seq))),
      preamble: system + JSON.stringify(tools),
      window: Math.max(0, session.requestContext()?.contextWindow ?? 0),
      yields: engine !== undefined && engine.constructor.name !== STOCK_ENGINE,
    });
    const isTrimmed = replacements.filter((it) => this.#replace(session, seqs, it)).some((it) => !it.prunes);
    return { isFolded: compacted.length > 0 || isSummarised || isTrimmed, hint };
  }

  /** The events that DSH has summarised away since the last step. @param {Session} session @returns {number[]} */
  #compactedByHost(session) {
    const events = eventsOf(session);
    const from = this.#seen.get(session) ?? events.findLastIndex(({ type }) => type === "step/end") + 1;
    this.#seen.set(session, events.length);
    return events.slice(from).flatMap((event) => {
      if (event.type !== "user/message" || !isSummary(event.data)) return [];
      return (event.sourceEventSeqs ?? []).filter((seq) => entryOf(eventAt(session, seq)).text !== "");
    });
  }

  /** False if the history has changed there meanwhile.
   * @param {Session} session @param {number[]} seqs @param {Replacement} replacement @returns {boolean} */
  #replace(session, seqs, { from, to, text, prunes }) {
    const run = seqs.slice(from, to + 1);
    const start = session.surface.nodes.indexOf(run[0] ?? -1);
    if (start < 0 || run.some((seq, at) => session.surface.nodes[start + at] !== seq)) return false;
    this.#announce(session, run);
    if (prunes) for (const seq of run) rewriteResult(session, seq, text);
    else session.append("user/message", note(session, text), inPlaceOf(session, run));
    return true;
  }

  /** DSH's gauge of the window falls only by what is announced just before a replacement.
   * @param {Session} session @param {number[]} run @returns {void} */
  #announce(session, run) {
    const nodes = this.#ctx.get("tokenMeter")?.measure(session).nodes;
    if (!nodes) return;
    session.append("compaction/prune", {
      shadowedRange: { start: run[0], end: run.at(-1) },
      shadowedSeqs: run,
      shadowedTokenCount: nodes.reduce((sum, { seq, tokens }) => sum + (run.includes(seq) ? tokens : 0), 0),
    });
  }
}
