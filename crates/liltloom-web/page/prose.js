// The two places that keep the user's own prose.

import { call, isStale } from "./api.js";
import { disclosure, turningOff } from "./consent.js";
import { button, card, confirming, field, form, nothing, notify, row, submit, tag, toggle } from "./controls.js";
import { fill, h } from "./dom.js";
import { basisOf, kept, unsaved } from "./unsaved.js";
import { day, messageOf, registers, several, t } from "./words.js";

/** @import { Child, Exemplar, Overview, Refresh, SelfDescription, Settings } from "./types.js" */

/** @param {Overview} status @param {Refresh} refresh @returns {Promise<HTMLElement>} */
export async function prose(status, refresh) {
  const description = await call("self/read");
  const off = (/** @type {boolean} */ deleteExemplars) =>
    call("settings/update", { patch: { deepStyleEnabled: false }, deleteExemplars }).then(refresh);
  const agree = (/** @type {number} */ version) =>
    call("settings/update", { patch: { deepStyleEnabled: true, deepStyleConsentVersion: version } }).then(refresh);
  const body = status.settings.deepStyleEnabled
    ? [
        quotas(status.settings, refresh),
        row(
          button(t("从学过的文件里取片段", "Take excerpts from the files learned"), () =>
            call("files/excerpt").then(refresh),
          ),
        ),
        turningOff(t("关闭，保留片段", "Turn off and keep them"), t("抹去全部片段？", "Erase every excerpt?"), off),
      ]
    : disclosure(await call("deep/disclosure"), agree);
  const deep = card(
    t("原文片段（Deep Style）", "Excerpts (Deep Style)"),
    t("规则说不清的语感，靠几段你的原文来传达。", "A few of your own passages carry what rules cannot."),
    body,
    excerpts(status, refresh),
  );
  return h("div", "columns top-aligned", deep, self(description, status.settings, refresh));
}

/** @param {Settings} settings @param {Refresh} refresh @returns {HTMLElement} */
function quotas(settings, refresh) {
  const quotas = /** @type {const} */ ([
    ["deepStyleRetentionDays", t("保存天数", "Days kept")],
    ["deepStyleMaxRecords", t("最多几段", "Most excerpts")],
    ["deepStyleMaxExcerptChars", t("每段最多字数", "Characters in one")],
    ["deepStyleMaxTotalChars", t("总字数", "Characters in all")],
  ]).map(([name, label]) => ({
    name,
    label,
    input: kept(name, h("input", { type: "number", required: true, value: settings[name] })),
  }));
  const save = async () => {
    const patch = Object.fromEntries(quotas.map(({ name, input }) => [name, input.valueAsNumber]));
    await call("settings/update", { patch }).catch((error) => {
      throw new Error(quotas.reduce((text, { name, label }) => text.replace(name, label), messageOf(error)));
    });
    for (const { name } of quotas) unsaved.delete(name);
    await refresh();
    notify(t("已保存。", "Saved."));
  };
  return form(
    "stack",
    save,
    h(
      "div",
      "pairs",
      quotas.map(({ label, input }) => field(label, input)),
    ),
    h(
      "div",
      "split",
      submit(t("保存配额", "Save quotas"), ""),
      h("small", "", t("超出新配额的片段会被抹去。", "Excerpts beyond a lowered quota are erased.")),
    ),
  );
}

/** @param {Overview} status @param {Refresh} refresh @returns {Child} */
function excerpts({ exemplarCount, settings }, refresh) {
  const none = nothing(
    t("还没有片段。它们来自今后学到的文字。", "No excerpts yet. They come from what is learned from now on."),
  );
  if (exemplarCount === 0) return settings.deepStyleEnabled && none;
  const place = h("div", "stack");
  const load = async () => {
    const all = await call("exemplars/list");
    const erase = confirming(t("全部删除", "Delete all"), t("连锁定的一起抹去？", "Erase the locked ones too?"), () =>
      call("exemplars/delete-all").then(refresh),
    );
    fill(
      place,
      all.length > 0
        ? [
            h("div", "split", button(t("收起", "Hide"), refresh), erase),
            h(
              "ul",
              "items",
              all.map((it) => excerpt(it, load)),
            ),
          ]
        : none,
    );
  };
  fill(place, row(button(t(`显示 ${exemplarCount} 段片段`, `Show ${several(exemplarCount, "", "excerpt")}`), load)));
  return place;
}

/** @param {Exemplar} exemplar @param {Refresh} reload @returns {HTMLElement} */
function excerpt({ id, revision, text, register, locked, expiresAt }, reload) {
  const target = { id, expectedRevision: revision };
  const about = [
    tag(registers()[register]),
    expiresAt ? h("small", "", t(`${day(expiresAt)}到期`, `Until ${day(expiresAt)}`)) : tag(t("已锁定", "Locked")),
  ];
  const lock = button(
    locked ? t("解锁", "Unlock") : t("锁定", "Lock"),
    () => call("exemplar/state", { ...target, locked: !locked }).finally(reload),
    "quiet",
  );
  const erase = confirming(t("删除", "Delete"), t("抹去这一段？", "Erase this one?"), () =>
    call("exemplar/delete", target).finally(reload),
  );
  return h("li", "", h("blockquote", "prose", text), h("div", "split", row(about), row(lock, erase)));
}

/** @param {SelfDescription | null} stored @param {Settings} settings @param {Refresh} refresh @returns {HTMLElement} */
function self(stored, settings, refresh) {
  const text = h("textarea", {
    rows: 9,
    required: true,
    value: stored?.text ?? "",
    "aria-label": t("自述内容", "About you"),
    placeholder: t("你是谁，为谁写，看重什么。", "Who you are, whom you write for, and what matters to you."),
  });
  const conflict = h("div", { role: "alert" });
  kept("self", text, stored?.revision ?? 0);
  const done = () => {
    unsaved.delete("self");
    return refresh();
  };
  const save = async () => {
    try {
      await call("self/update", { text: text.value, expectedRevision: basisOf("self", stored?.revision ?? 0) });
    } catch (error) {
      if (!isStale(error)) throw error;
      const now = await call("self/read");
      unsaved.set("self", { text: text.value, basis: now?.revision ?? 0 });
      const advice = t(
        "自述刚在别处改过。你输入的还在；再保存一次就会取代它现在的内容：",
        "It was just changed elsewhere. What you typed is kept, and saving again replaces this:",
      );
      return fill(conflict, h("p", "banner", advice, h("q", "line prose", now?.text)));
    }
    await done();
    notify(t("已保存。", "Saved."));
  };
  const erase =
    stored &&
    confirming(t("删除自述", "Delete it"), t("抹去自述？", "Erase the description?"), () =>
      call("self/delete", { expectedRevision: stored.revision }).then(done),
    );
  const allow = (/** @type {boolean} */ on) =>
    call("settings/update", { patch: { allowSelfContextInCompilation: on } });
  return card(
    t("自述", "Self description"),
    t("只由你来写，语织从不推测。", "Only you write it. Liltloom never guesses at it."),
    form("stack", save, text, conflict, h("div", "split", submit(t("保存自述", "Save description")), erase)),
    toggle(
      t("允许放进风格包", "Allow it in a packet"),
      t(
        "只在你要求带上时，整篇交给模型（放得下多少就多少）",
        "All of it that fits goes to a model, only when you ask for them",
      ),
      settings.allowSelfContextInCompilation,
      allow,
    ),
  );
}
