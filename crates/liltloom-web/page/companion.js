// 陪伴: one partner's follow-ups, and the assistant's mood with them.

import { call } from "./api.js";
import { character } from "./character.js";
import { layer } from "./consent.js";
import { button, card, confirming, field, form, nothing, row, select, submit, tag, toggle } from "./controls.js";
import { fill, h } from "./dom.js";
import { Fields, folded, given, REQUIRED } from "./forms.js";
import { someOf } from "./lists.js";
import { erasable } from "./unsaved.js";
import { voices } from "./voices.js";
import { dotted, moment, several, t } from "./words.js";

/** @import { CompanionStatus, Followup, Followups, Mood, Refresh, Tab } from "./types.js" */

const DEFAULT = "default";
/** Kept while another tab is shown. */
const wanted = erasable({ partner: DEFAULT });

/** @param {string} partner @returns {void} */
function leave(partner) {
  for (const form of ["character", "followup"]) new Fields(`${form} ${partner}`).discard();
  wanted.partner = DEFAULT;
}

/** @type {Tab} */
export async function companion(refresh) {
  const status = await call("companion/status", wanted);
  const { on, partner, partners, persona, mood } = status;
  const list = await call("followup/list", { partner, all: true });
  const holds =
    partners.length > 1 || persona.version + status.voices.length + list.followups.length > 0 || Boolean(mood);
  const figures = dotted(
    several(partners.length, "位对话者", "partner"),
    several(status.followups, "件待跟进", "follow-up"),
    several(status.voices.length, "个语气包", "voice pack"),
  );
  const purpose = t(
    "让助手有稳定的性格和语气，并记得回头问你。",
    "An assistant with a steady character and voice, that follows things up.",
  );
  const top = await layer("companion", { on, holds, purpose, figures }, refresh);
  if (!on && !holds) leave(partner);
  if (!on) return top;
  const care = t(
    "关怀只看措辞，只用来调整回复的语气；它不保存，也不是诊断。",
    "Care goes by wording alone and only sets a reply's tone. It is not stored, and it is no diagnosis.",
  );
  const first = h(
    "div",
    "stack wide",
    choosing(status, refresh),
    followups(list, partner, refresh),
    voices(status, refresh),
  );
  const second = h("div", "stack wide", feeling(mood), character(status, refresh));
  return [top, h("div", "columns top-aligned", first, second), h("p", "dim", care)];
}

/** @param {CompanionStatus} status @param {Refresh} refresh @returns {HTMLElement} */
function choosing({ partner, partners }, refresh) {
  const choose = (/** @type {string} */ partner) => Object.assign(wanted, { partner }) && refresh();
  const names = Object.fromEntries(
    [...partners, partner].map((name) => [name, name === DEFAULT ? t("默认", "Default") : name]),
  );
  const fields = new Fields("new partner");
  const name = fields.input("name", REQUIRED);
  const add = async () => {
    const { partner } = await call("companion/status", { partner: name.value });
    fields.discard();
    await choose(partner);
  };
  const erase = confirming(
    t("抹去这位", "Erase this partner"),
    t("连性格、心情、跟进、笔记和归档一起？", "With their persona, mood, follow-ups, notes and archive?"),
    () =>
      call("companion/delete", { partner })
        .then(() => leave(partner))
        .then(refresh),
  );
  return card(
    t("对话者", "Partner"),
    t("每位对话者有各自的跟进、心情和性格。", "Each has their own follow-ups, mood and persona."),
    field(t("正在看", "Showing"), select(names, partner, choose)),
    folded(
      t("添加或抹去", "Add or erase"),
      form("row fields", add, field(t("新对话者", "New partner"), name), submit(t("切换", "Switch"), "")),
      partners.includes(partner) && row(erase),
    ),
  );
}

/** @param {Followups} list @param {string} partner @param {Refresh} refresh @returns {HTMLElement} */
function followups({ followups, silent }, partner, refresh) {
  const fields = new Fields(`followup ${partner}`);
  const [text, due, weight] = [
    fields.input("text", { ...REQUIRED, placeholder: t("比如：面试怎么样", "Such as: how the interview went") }),
    fields.date("due"),
    fields.select("weight", { 1: "1", 2: "2", 3: "3", 4: "4", 5: "5" }, "3"),
  ];
  const add = async () => {
    await call("followup/add", { partner, text: text.value, due: given(due), weight: Number(weight.value) });
    fields.discard();
    await refresh();
  };
  const item = (/** @type {Followup} */ { id, text, due, weight, done, silenced, reminders }) => {
    const tags = row(
      done && tag(t("已完成", "Done")),
      !done && silenced && tag(t("不提醒", "Silenced"), "warn"),
      h(
        "small",
        "",
        dotted(
          moment(due),
          t(`分量 ${weight}`, `weight ${weight}`),
          reminders > 0 && t(`提过 ${reminders} 次`, `raised ×${reminders}`),
        ),
      ),
    );
    const silence = () => call("followup/silence", { id, resume: silenced }).finally(refresh);
    const place = h("div");
    const reopen = (/** @type {string | undefined} */ due) => call("followup/reopen", { id, due }).then(refresh);
    const redate = () => {
      const fields = new Fields(`date ${id}`);
      const date = fields.date("due", due);
      const save = () => reopen(date.value).then(() => fields.discard());
      fill(place, form("row fields", save, field(t("改到", "Move to"), date), submit(t("保存日期", "Save date"), "")));
      date.select();
    };
    const actions = row(
      done && button(t("重新打开", "Reopen"), () => reopen(undefined), "quiet"),
      !done && [
        button(t("改日期", "Change date"), redate, "quiet"),
        button(t("完成", "Done"), () => call("followup/done", { id }).finally(refresh), "quiet"),
        button(silenced ? t("恢复提醒", "Resume") : t("别提醒", "Silence"), silence, "quiet"),
      ],
      confirming(t("抹去", "Erase"), t("抹去这件事？", "Erase this one?"), () =>
        call("followup/delete", { id }).finally(refresh),
      ),
    );
    return h("li", done ? "suppressed" : "", h("p", "prose", text), h("div", "split", tags, actions), place);
  };
  return card(
    t("跟进", "Follow-ups"),
    t("到时候助手会问起，每天至多一次。", "The assistant raises one when it is due, at most once a day."),
    form(
      "row fields",
      add,
      field(t("回头问我", "Ask me about"), text),
      field(t("哪天起", "From"), due),
      field(t("分量", "Weight"), weight),
      submit(t("添加", "Add")),
    ),
    someOf(
      followups.toSorted((a, b) => Number(a.done) - Number(b.done)),
      item,
      t("没有要跟进的事。", "Nothing to follow up."),
    ),
    toggle(
      t("全部静音", "Silence them all"),
      t("不向这位对话者提任何提醒", "No reminder of any kind for this partner"),
      silent,
      (on) => call("followup/silence", { partner, resume: !on }).then(refresh),
    ),
  );
}

/** @param {Mood | null | undefined} mood @returns {HTMLElement} */
function feeling(mood) {
  const title = t("助手的心情", "The assistant's mood");
  if (!mood) return card(title, "", nothing(t("它还没有说过。", "It has not said yet.")));
  /** @param {string} low @param {string} high @param {number} value From -1 to 1. @returns {HTMLElement} */
  const scale = (low, high, value) =>
    h(
      "div",
      { class: "scale", role: "img", "aria-label": `${low} (-1) – ${high} (1): ${value}` },
      h("small", "", low),
      h("span", { class: "track", "--at": (value + 1) / 2 }),
      h("small", "", high),
    );
  return card(
    title,
    moment(mood.at),
    mood.line && h("blockquote", "mood prose", mood.line),
    h(
      "div",
      "stack",
      scale(t("低落", "Low"), t("愉快", "Glad"), mood.valence),
      scale(t("平静", "Calm"), t("活跃", "Lively"), mood.energy),
    ),
  );
}
