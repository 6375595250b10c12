// What differs between DSH's releases. A session's header says which format its log has.

import { readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/** @import { Json, Message, Session, SessionEvent } from "./types.js" */

const NEWEST_FORMAT = 4;
const KNOWN_RELEASES = /^0\.[12]\./;

/** @param {Session} session @returns {number} */
const formatOf = (session) => session.header.version ?? 0;

/** @param {Session} session @returns {readonly SessionEvent[]} */
export const eventsOf = (session) => session.snapshotEvents?.() ?? session.events ?? missing("snapshotEvents");

/** @param {Session} session @param {number} seq @returns {SessionEvent | undefined} */
export const eventAt = (session, seq) => (session.eventAt ? session.eventAt(seq) : eventsOf(session)[seq]);

/** An older log that holds a kind of our own cannot be migrated, and a newer one refuses "plugin".
 * @param {Session | undefined} session @param {string} plugin @returns {Message["source"]} */
export const sourceFor = (session, plugin) =>
  session && formatOf(session) < 4 ? { kind: "plugin", plugin } : { kind: `plugin:${plugin}` };

/** @param {Message} message @param {string} plugin @returns {boolean} */
export const isFrom = ({ source }, plugin) => source.plugin === plugin || source.kind === `plugin:${plugin}`;

/** @param {Message} message @returns {boolean} */
export const isSummary = (message) => isFrom(message, "compact") || message.source.kind === "compact-checkpoint";

/** @param {Session} session @param {number[]} seqs A run of the history. @returns {Json} */
export function inPlaceOf(session, seqs) {
  const [start, end] = [seqs[0], seqs.at(-1)];
  const range = formatOf(session) < 3 ? { start, end } : { startSeq: start, endSeq: end };
  return { surfaceOp: { op: "replace", ...range }, sourceEventSeqs: seqs };
}

/** What `doctor` is told of this DSH. @param {Session} session @returns {{ release: string, isKnown: boolean }} */
export function handshake(session) {
  const [version, format] = [ownVersion(), formatOf(session)];
  return {
    release: `${version ?? "?"}, session format ${format}`,
    isKnown: format <= NEWEST_FORMAT && (version === undefined || KNOWN_RELEASES.test(version)),
  };
}

/** From the package that holds the running program. @returns {string | undefined} */
function ownVersion() {
  try {
    const { name, version } = JSON.parse(
      readFileSync(join(dirname(realpathSync(process.argv[1] ?? "")), "../package.json"), "utf8"),
    );
    return name === "@deepseek-ai/dsh" ? version : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} name @returns {never} */
function missing(name) {
  throw new Error(`this DSH's sessions have no ${name}`);
}
