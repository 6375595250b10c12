// 规则: finding and adding. The store searches and pages, so any number of rules costs the page the same.

import { call, latest } from "./api.js";
import { button, card, complain, field, form, nothing, notify, row, select, submit, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { given } from "./forms.js";
import { guide } from "./guide.js";
import { namedVoices, voiceName } from "./named-voices.js";
import { ruleItem } from "./rule.js";
import { kept, unsaved } from "./unsaved.js";
import { day, registers, several, t } from "./words.js";

/** @import { Dismissal, Register, Rule, RuleQuery, RuleRow, Tab } from "./types.js" */

const PAGE = 50;
/** Kept while another tab is shown. */
const wanted = {
  text: "",
  register: /** @type {Register | ""} */ (""),
  view: /** @type {keyof typeof VIEWS} */ ("all"),
};

/** @satisfies {Record<string, RuleQuery>} */
const VIEWS = {
  all: {},
  review: { status: "review" },
  active: { status: "active" },
  locked: { locked: true },
  suppressed: { status: "suppressed" },
  deleted: {},
};

/** Sets the filters that the tab will open with. @returns {void} */
export function showReview() {
  Object.assign(wanted, { text: "", register: "", view: "review" });
}

/** @type {Tab} */
export async function rules(refresh) {
  const voices = await call("voices/list");
  const [list, footer, total] = [h("ul", { class: "items", tabindex: -1 }), h("div", "row"), h("p", "dim")];
  const contradicted = new Set(await call("preferences/contradicted"));
  /** @param {number} offset @returns {Promise<RuleRow[]>} */
  const page = (offset) => {
    const query = {
      ...VIEWS[wanted.view],
      text: wanted.text.trim() || undefined,
      register: wanted.register || undefined,
    };
    return call("preferences/rows", { query: { ...query, offset, limit: PAGE + 1 } });
  };
  const recount = async () => {
    const { preferenceCount, reviewCount } = await call("status/read");
    const review = () => {
      view.value = wanted.view = "review";
      return reload();
    };
    fill(
      total,
      several(preferenceCount, "条规则", "rule"),
      reviewCount > 0 && button(t(`${reviewCount} 条待确认`, `${reviewCount} to review`), review, "chip warn"),
    );
  };
  let next = 0;
  const changed = () => {
    // The rule may have left the filter, which moves those after it up.
    next = Math.max(0, next - 1);
    return recount();
  };
  /** @param {RuleRow[]} found @returns {HTMLElement[]} */
  const append = (found) => {
    const listed = new Set([...list.children].map((item) => item.getAttribute("data-id")));
    const fresh = found.slice(0, PAGE).filter(({ rule }) => !listed.has(rule.id));
    const items = fresh.map((found) => ruleItem(found, contradicted.has(found.rule.id), changed));
    list.append(...items);
    next += PAGE;
    const more = async () =>
      append(await page(next))[0]
        ?.querySelector("button")
        ?.focus();
    fill(footer, found.length > PAGE && button(t("显示更多", "Show more"), more));
    return items;
  };
  const show = (/** @type {[RuleRow[], Dismissal[]]} */ [found, deleted]) => {
    fill(
      list,
      deleted.filter(fits).map((dismissal) => deletedItem(dismissal, () => reload().then(recount))),
    );
    // A deleted rule has no wording to search.
    search.disabled = isDeleted();
    next = 0;
    append(found);
    const isFiltered = wanted.text || wanted.register || wanted.view !== "all";
    const none = isFiltered
      ? t("没有符合条件的规则。", "No rule fits.")
      : t(
          "还没有规则。在上面写一条，或者到「概览」让语织读读你的文字。",
          "No rules yet. Write one above, or give Liltloom your writing under Overview.",
        );
    if (list.childElementCount === 0) fill(footer, nothing(none));
  };
  const isDeleted = () => wanted.view === "deleted";
  const reload = latest(
    () => Promise.all([isDeleted() ? [] : page(0), isDeleted() ? call("preferences/deleted") : []]),
    show,
    complain,
  );
  /** @param {Partial<typeof wanted>} change @param {number} [wait] */
  const narrow = (change, wait) => Object.assign(wanted, change) && reload(wait);

  const search = h("input", { type: "search", value: wanted.text });
  search.oninput = () => narrow({ text: search.value }, 120);
  const views = {
    all: t("全部", "All"),
    review: t("待确认", "To review"),
    active: t("生效中", "Active"),
    locked: t("已锁定", "Locked"),
    suppressed: t("已停用", "Suppressed"),
    deleted: t("已删除", "Deleted"),
  };
  const view = select(views, wanted.view, (view) => narrow({ view }));
  const register = select({ "": t("全部", "All"), ...registers() }, wanted.register, (register) =>
    narrow({ register }),
  );
  const added = async (/** @type {Rule} */ rule) => {
    await Promise.all([reload(), recount()]);
    // It is shown even if a filter or its weight would hide it.
    list.querySelector(`[data-id="${CSS.escape(rule.id)}"]`)?.remove();
    list.prepend(ruleItem(await call("preference/explain", { id: rule.id }), false, changed));
  };
  await Promise.all([reload(), recount()]);
  const filters = h(
    "div",
    "row fields",
    field(t("搜索", "Search"), search),
    field(t("文体", "Register"), register),
    field(t("状态", "State"), view),
  );
  return [
    adding(added),
    h("section", "card", h("header", "split", h("h2", "", t("全部规则", "Every rule")), total), filters, list, footer),
    h("div", "columns top-aligned", namedVoices(voices, refresh), guide(voices, refresh)),
  ];
}

/** @param {(rule: Rule) => Promise<void>} added @returns {HTMLElement} */
function adding(added) {
  const statement = h("input", {
    type: "text",
    required: true,
    pattern: ".*\\S.*",
    placeholder: t("比如：先给结论，再说理由", "Such as: give the conclusion first"),
  });
  kept("new rule", statement);
  const register = select(registers(), "default", () => {});
  const [voice, voiceField] = voiceName();
  const add = async () => {
    const rule = await call("preference/add", {
      statement: statement.value,
      asVoice: given(voice),
      register: /** @type {Register} */ (register.value),
    });
    statement.value = "";
    unsaved.delete("new rule");
    await added(rule);
    notify(t("已添加。", "Added."));
  };
  const fields = [
    field(t("新规则", "New rule"), statement),
    field(t("用于", "Applies to"), register),
    voiceField,
    submit(t("添加", "Add")),
  ];
  return card(
    t("写一条自己的规则", "Write a rule of your own"),
    t("你写的规则排在最前，学习不会改动它。", "Yours come first, and learning never changes them."),
    form("row fields", add, fields),
  );
}

/** @param {Dismissal} dismissal @returns {boolean} */
const fits = ({ register }) => ["", register].includes(wanted.register);

/** @param {Dismissal} dismissal @param {() => Promise<void>} changed @returns {HTMLElement} */
function deletedItem({ id, subject, register, deletedAt }, changed) {
  const restore = async () => {
    const rule = await call("preference/restore", { id });
    await changed();
    notify(
      rule
        ? t(`已恢复：${rule.statement}`, `Restored: ${rule.statement}`)
        : t("已解除。再见到这个习惯时，规则会回来。", "It will return when the habit is next seen."),
    );
  };
  const about = [
    tag(registers()[register]),
    h("small", "", t(`${day(deletedAt)}删除，原话已抹去`, `Deleted on ${day(deletedAt)}, with its wording`)),
  ];
  return h(
    "li",
    "",
    h("p", "", subject),
    h("div", "split", row(about), button(t("恢复", "Restore"), restore, "quiet")),
  );
}
