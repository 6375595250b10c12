// The journal's events, in words.

import { call } from "./api.js";
import { button, card, failure, nothing, row } from "./controls.js";
import { fill, h } from "./dom.js";
import { count, messages, moment, size, t } from "./words.js";

/** @import { Child, LoggedEvent, Verification } from "./types.js" */

const PAGE = 10;
const EVENTS_PER_ROW = 100;

/** @type {Record<string, [string, string]>} */
const KINDS = {
  compacted: ["整理了日志", "Journal compacted"],
  "settings-changed": ["改了设置", "Settings changed"],
  cleared: ["清空", "Cleared"],
  activated: ["开始使用风格", "Style turned on"],
  deactivated: ["停止使用风格", "Style turned off"],
  "opted-out": ["这一轮不用风格", "Style declined for a turn"],
  "opt-out-ended": ["那一轮结束", "That turn ended"],
  delivered: ["风格包交给了模型", "Packet given to a model"],
  countermanded: ["撤回了风格包", "Packet withdrawn"],
  summarised: ["对话被压缩", "Conversation compacted"],
  "replaced-by-import": ["被导入的数据取代", "Replaced by an import"],
  surveyed: ["重新盘点文体", "Registers surveyed"],
  "rule-proposed": ["提议规则", "Rule proposed"],
  "rule-inferred": ["学到规则", "Rule learned"],
  "rule-added": ["添加规则", "Rule added"],
  "rule-edited": ["编辑规则", "Rule edited"],
  "rule-imported": ["导入规则", "Rule imported"],
  "rule-locked": ["锁定规则", "Rule locked"],
  "rule-unlocked": ["解锁规则", "Rule unlocked"],
  "rule-status-set": ["启用规则", "Rule made active"],
  suppressed: ["停用规则", "Rule suppressed"],
  "rule-retired": ["规则不再成立", "Rule no longer holds"],
  "rule-deleted": ["删除规则", "Rule deleted"],
  "rule-restored": ["恢复规则", "Rule restored"],
  "exemplar-kept": ["留下片段", "Excerpt kept"],
  "exemplar-locked": ["锁定片段", "Excerpt locked"],
  "exemplar-expiry-set": ["片段的期限变了", "Excerpt's expiry set"],
  "exemplar-erased": ["抹去片段", "Excerpt erased"],
  "self-written": ["写了自述", "Description written"],
  "self-erased": ["抹去自述", "Description erased"],
  keyed: ["建立存储", "Store begun"],
  aggregated: ["汇总来源", "Source summed up"],
  observed: ["学习", "Learned"],
  bookmarked: ["记下读到哪里", "Place in a history noted"],
  unlearned: ["撤回来源", "Source unlearned"],
  switched: ["开关了一项功能", "Feature switched"],
  "route-set": ["改了模型通道", "Route changed"],
  "quota-set": ["改了每日配额", "Daily quota changed"],
  "limit-set": ["改了限额", "Limit changed"],
  "privacy-set": ["改了对话是否私密", "Conversation's privacy changed"],
  "persona-file-set": ["改了人格文件的形式", "Persona file's form changed"],
  "expiry-set": ["记下存档何时到期", "Archive's next expiry noted"],
  "drop-expiry-set": ["记下可撤销到何时", "Time left to undo noted"],
  withheld: ["不再从这些消息里取材", "Messages withheld"],
  "note-added": ["记下笔记", "Note added"],
  "note-revised": ["更正笔记", "Note corrected"],
  "note-sourced": ["记下笔记的出处", "Note's source marked"],
  "note-forgotten": ["忘掉笔记", "Note forgotten"],
  "alias-set": ["改了项目别名", "Alias changed"],
  "note-embedded": ["算好笔记的向量", "Note embedded"],
  "vector-dropped": ["抹去向量", "Vector erased"],
  "identity-written": ["写了身份", "Identity written"],
  "identity-erased": ["抹去旧的身份", "Earlier identity erased"],
  "judgment-made": ["记下判断", "Judgment recorded"],
  "judgment-confirmed": ["确认判断", "Judgment confirmed"],
  "judgment-asked": ["问起判断的结果", "Outcome asked for"],
  "judgment-resolved": ["记下结果", "Outcome recorded"],
  "judgment-erased": ["抹去判断", "Judgment erased"],
  "signal-heard": ["在消息里找过判断和偏好", "Message read for signals"],
  "wish-said": ["说了一条偏好", "Wish stated"],
  forged: ["锻造了判断画像", "Forge run"],
  backtested: ["做了回测", "Backtest run"],
  "block-folded": ["存档旧消息", "Messages archived"],
  "block-erased": ["抹去存档", "Block erased"],
  "followup-set": ["记下或更新跟进", "Follow-up saved"],
  "followup-erased": ["抹去跟进", "Follow-up erased"],
  "partner-set": ["更新对话者", "Partner updated"],
  "persona-set": ["性格有了新版本", "New version of a persona"],
  "partner-erased": ["抹去对话者", "Partner erased"],
  "voice-fed": ["喂了语气包", "Voice pack fed"],
  "voice-erased": ["抹去语气包", "Voice pack erased"],
  "conversation-noted": ["记下对话的进展", "Conversation's state noted"],
  charged: ["模型调用入账", "Model call charged"],
  "work-failed": ["模型的工作没做成", "Model work failed"],
  "work-done": ["补做了模型的工作", "Model work redone"],
};

/** @param {LoggedEvent[]} all @returns {HTMLElement} */
export const events = (all) => listed(all.map((event) => [event, 1]));

/** The newest first. @param {[LoggedEvent, number][]} runs @returns {HTMLElement} */
function listed(runs) {
  const item = (/** @type {[LoggedEvent, number]} */ [{ kind, time, erased, detail }, times]) => {
    const amount = typeof detail.messages === "number" && messages(detail.messages);
    const about = erased
      ? t("内容已抹去", "Its content is erased")
      : typeof detail.text === "string"
        ? detail.text
        : amount;
    const name =
      t(...(KINDS[String(detail.status)] ?? KINDS[kind] ?? [kind, kind])) + (times > 1 ? ` ×${count(times)}` : "");
    return h(
      "li",
      "",
      h("span", "split", name, h("time", { datetime: time }, moment(time))),
      times === 1 && about && h("small", "prose", about),
    );
  };
  return runs.length > 0
    ? h("ol", "events", runs.toReversed().map(item))
    : nothing(t("还没有记录。", "Nothing has happened yet."));
}

/** One commit can hold dozens of events of a kind. @param {LoggedEvent[]} all @returns {[LoggedEvent, number][]} */
const runsOf = (all) =>
  [...Map.groupBy(all, ({ time, kind }) => time + kind).values()].flatMap(([first, ...rest]) =>
    first ? [[first, rest.length + 1]] : [],
  );

/** @returns {Promise<HTMLElement>} */
export async function timeline() {
  const [list, verdict] = [h("div", "stack"), h("div", { class: "stack", role: "status" })];
  /** @param {number} rows @returns {Promise<void>} */
  const load = async (rows) => {
    const limit = rows * EVENTS_PER_ROW;
    const { events } = await call("journal/log", { filter: { limit } });
    const runs = runsOf(events);
    const hasMore = runs.length > rows || events.length === limit;
    fill(list, listed(runs.slice(-rows)), hasMore && row(button(t("更早的", "Earlier"), () => load(rows * 3))));
  };
  await load(PAGE).catch((error) => fill(list, failure(error)));
  const verify = button(t("校验每个字节", "Verify every byte"), async () =>
    fill(verdict, verified(await call("journal/verify"))),
  );
  return card(
    t("日志", "Journal"),
    t("每次改动都是一条带校验和的记录。", "Every change is a record with a checksum."),
    row(verify),
    verdict,
    list,
  );
}

/** @param {Verification} verification @returns {Child} */
function verified({ whole, journals, damage, torn }) {
  if (!whole) {
    const remedy = t(
      "运行 liltloom-replay salvage 新目录，可以救出完好的记录。",
      "liltloom-replay salvage NEW_DIR saves the records that are whole.",
    );
    return h(
      "div",
      "banner bad",
      damage.map(({ message }) => h("p", "", message)),
      h("p", "", remedy),
    );
  }
  const sum = (/** @type {"records" | "bytes"} */ name) =>
    journals.reduce((total, journal) => total + journal[name], 0);
  const [records, bytes] = [count(sum("records")), size(sum("bytes"))];
  const unfinished =
    torn.length > 0 &&
    t("有一次没写完的写入，下次写入时会清掉。", " One write was unfinished, and the next will trim it.");
  return h(
    "p",
    "banner good",
    t(`完好：${records} 条记录，${bytes}。`, `Whole: ${records} records, ${bytes}.`),
    unfinished,
  );
}
