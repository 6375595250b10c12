// 上下文: how full the window is, what has been archived, and the handoff.

import { call, latest } from "./api.js";
import { layer } from "./consent.js";
import { button, card, confirming, failure, field, nothing, row, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { limits } from "./limits.js";
import { copying, items, someOf } from "./lists.js";
import { erasable } from "./unsaved.js";
import { count, day, dotted, messages, moment, percent, several, size, t } from "./words.js";

/** @import { Archived, Block, Child, ContextHit, Pressure, Refresh, Tab } from "./types.js" */

const MARKS = [45, 75, 95];
/** Kept while another tab is shown. */
const wanted = erasable({ query: "", limit: 8 });

/** @type {Tab} */
export async function context(refresh) {
  const { on, pressure, blocks, bytes, savedTokens } = await call("context/status");
  const holds = blocks.length > 0;
  const figures = dotted(
    several(blocks.length, "份存档", "block"),
    size(bytes),
    t(`省下 ${count(savedTokens)} token`, `${count(savedTokens)} tokens saved`),
  );
  const purpose = t(
    "长对话不丢线索：旧消息折叠存档，随时取回。",
    "Long conversations keep their thread: older messages are folded away, not lost.",
  );
  const top = await layer("context", { on, holds, purpose, figures }, refresh);
  if (!on) return top;
  const [found, editor, summary] = await Promise.all([
    archive(blocks, refresh),
    limits(["window-tokens", "trim-percent", "archive-days", "archive-megabytes"], refresh),
    holds ? handoff().catch(failure) : nothing(t("有了存档，这里就有交接。", "A handoff comes with the first block.")),
  ]);
  const side = [
    card(
      t("交接", "Handoff"),
      t(
        "最近存档的对话，贴到新对话的开头即可。",
        "The conversation archived last. Paste it at the start of a new one.",
      ),
      summary,
    ),
    card(t("限额", "Limits"), t("超出新限额的存档会被抹去。", "Blocks beyond a lowered limit are erased."), editor),
  ];
  return [top, fullness(pressure), h("div", "columns top-aligned", found, h("div", "stack wide", side))];
}

/** @param {Pressure | null | undefined} pressure @returns {HTMLElement} */
function fullness(pressure) {
  const title = t("窗口", "The window");
  if (!pressure)
    return card(title, "", nothing(t("还没有对话报告过用量。", "No conversation has reported its size yet.")));
  const { sessionId, tokens, window, assumed, level } = pressure;
  const marks = MARKS.map((mark) => h("small", { "--at": mark / 100 }, `${mark}%`));
  return card(
    title,
    t(
      "最近的对话用了多少。每过一条线，模型会收到一次提示。",
      "How full the latest conversation is. The model gets a hint at each mark.",
    ),
    h(
      "div",
      `gauge pressure ${level >= 75 ? "machine" : "voice"}`,
      row(
        `${count(tokens)} / ${count(window)} ${t("token", "tokens")}`,
        assumed && tag(t("窗口是估计的", "An assumed window"), "warn"),
        tag(sessionId),
      ),
      h("b", "", percent(tokens / window)),
      h("span", "track", h("i", { "--reach": Math.min(1, tokens / window) }), marks),
    ),
  );
}

/** @param {Block[]} blocks @param {Refresh} refresh @returns {Promise<HTMLElement>} */
async function archive(blocks, refresh) {
  const place = h("div", "stack");
  const none = t(
    "还没有存档。对话被压缩或裁剪时，旧消息会存到这里。",
    "No blocks yet. Older messages come here when a conversation is compacted or trimmed.",
  );
  /** @returns {Promise<Child>} */
  const load = async () => {
    if (!wanted.query.trim()) return someOf(blocks, (it) => blockItem(it, refresh), none);
    const { hits, total = 0 } = await call("context/search", wanted);
    const more = () => Object.assign(wanted, { limit: wanted.limit * 4 }) && reload();
    const shown = h("small", "", `${count(hits.length)} / ${count(total)}`);
    return [
      items(hits.map(hitItem), t("没有找到。", "Nothing was found.")),
      total > hits.length && h("div", "split", shown, button(t("显示更多", "Show more"), more)),
    ];
  };
  const reload = latest(
    load,
    (list) => fill(place, list),
    (error) => fill(place, failure(error)),
  );
  const search = h("input", { type: "search", value: wanted.query });
  search.oninput = () => Object.assign(wanted, { query: search.value }) && reload(200);
  await reload();
  return card(t("存档", "Blocks"), "", field(t("搜索摘要和原文", "Search summaries and originals"), search), place);
}

/** @param {string} role @returns {string} */
const roleName = (role) =>
  new Map([
    ["user", t("你", "You")],
    ["assistant", t("助手", "Assistant")],
    ["tool", t("工具", "Tool")],
    ["summary", t("摘要", "Summary")],
  ]).get(role) ?? role;

/** A button, and the place where it shows a block's messages. @param {string} id @returns {[HTMLElement, HTMLElement]} */
function reader(id) {
  const place = h("div", "stack");
  const message = (/** @type {Archived} */ { role, text }) =>
    h("li", "", h("small", "line", roleName(role)), h("p", "prose", text));
  const read = async () => {
    const unfolded = place.childElementCount === 0 && (await call("context/decompress", { id }));
    const list = {
      class: "items compact scroll evidence",
      tabindex: 0,
      "aria-label": t("原来的消息", "The original messages"),
    };
    fill(place, unfolded && h("ol", list, unfolded.messages.map(message)));
    open.ariaExpanded = String(Boolean(unfolded));
  };
  const open = button(t("原文", "Read"), read, "quiet");
  open.ariaExpanded = "false";
  return [open, place];
}

/** @param {Block} block @param {Refresh} refresh @returns {HTMLElement} */
function blockItem({ id, sessionId, summary, messages: held, tokens, savedTokens, createdAt, expiresAt }, refresh) {
  const [open, place] = reader(id);
  const erase = confirming(t("抹去", "Erase"), t("抹去这份存档？", "Erase this block?"), () =>
    call("context/delete", { id }).finally(refresh),
  );
  const about = dotted(
    messages(held),
    several(tokens, "token", "token"),
    moment(createdAt),
    t(`${day(expiresAt)}到期`, `until ${day(expiresAt)}`),
  );
  const tags = row(
    tag(sessionId),
    savedTokens > 0 && tag(t(`省下 ${count(savedTokens)} token`, `${count(savedTokens)} tokens saved`), "own"),
  );
  return h(
    "li",
    "",
    h("p", "prose", summary ?? t("（没有摘要）", "(No summary)")),
    h("small", "line", about),
    h("div", "split", tags, row(open, erase)),
    place,
  );
}

/** @param {ContextHit} hit @returns {HTMLElement} */
function hitItem({ blockId, role, text }) {
  const [open, place] = reader(blockId);
  return h("li", "", h("p", "prose", text), h("div", "split", tag(roleName(role)), open), place);
}

/** @returns {Promise<Child>} */
async function handoff() {
  const { text } = await call("context/handoff");
  return [h("pre", "packet", text), row(copying(text))];
}
