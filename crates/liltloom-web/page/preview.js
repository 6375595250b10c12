// 预览: the very text that a model would get.

import { call, latest } from "./api.js";
import { button, card, failure, field, nothing, notify, row, select, tag, toggle } from "./controls.js";
import { fill, h } from "./dom.js";
import { voiceChoice } from "./named-voices.js";
import { count, registers, several, t, writings } from "./words.js";

/** @import { ActivationScope, Child, CompileRequest, LeftOut, Preview, Rule, Tab } from "./types.js" */

const LISTED = 30;
/** @type {CompileRequest} */
const request = {};

/** @type {Tab} */
export async function preview() {
  const [status, voices, rules] = await Promise.all([
    call("status/read"),
    call("voices/list"),
    call("preferences/list", { query: { status: "active", limit: 1000 } }),
  ]);
  const { deepStyleEnabled, allowSelfContextInCompilation } = status.settings;
  if (!deepStyleEnabled) request.depth = undefined;
  if (!allowSelfContextInCompilation) request.includeSelfContext = false;
  const [packet, omitted, state] = [h("div", "stack"), h("div", "stack"), h("div", "stack")];

  const showState = (/** @type {string[]} */ sessions) => {
    const off = () => call("activation/deactivate").then(() => showState([]));
    const text = sessions.includes("*")
      ? t("已开启：下一个发消息的对话会用上。", "On: the next conversation to send a message gets it.")
      : t(`正在 ${sessions.length} 个对话里使用。`, `In use in ${several(sessions.length, "", "conversation")}.`);
    fill(state, sessions.length > 0 && h("p", "banner good split", text, button(t("停用", "Turn off"), off)));
  };
  const use = (/** @type {ActivationScope} */ scope) => async () => {
    await call("activation/activate", { request, scope });
    showState((await call("status/read")).activeSessions);
  };
  const show = (
    /** @type {Preview} */ {
      packet: { renderedContext, estimatedTokens, selectedPreferenceIds, exemplars, selfContext },
      leftOut,
      hint,
    },
  ) => {
    const copy = () =>
      navigator.clipboard
        .writeText(renderedContext)
        .then(() => notify(t("已复制，粘贴到对话开头即可。", "Copied. Paste it at the start of your chat.")));
    const actions = row(
      button(t("复制", "Copy"), copy, "primary"),
      button(t("用于下一次回复", "Use for the next response"), use("next-response")),
      button(t("用于整个对话", "Use for a conversation"), use("session")),
    );
    const measure = h(
      "small",
      "",
      `${several(selectedPreferenceIds.length, "条规则", "rule")} · ${several(estimatedTokens, "token", "token")}`,
    );
    const empty = nothing(
      t(
        "风格包还是空的。先写一条规则，或让语织读读你的文字。",
        "The packet is still empty. Write a rule, or give Liltloom your writing.",
      ),
    );
    const isEmpty = selectedPreferenceIds.length === 0 && !exemplars && !selfContext;
    fill(packet, !isEmpty ? [h("div", "split", actions, measure), h("pre", "packet", renderedContext)] : empty);
    fill(omitted, hint && h("p", "banner", hint), omissions(leftOut, rules));
  };
  const fail = (/** @type {unknown} */ error) => {
    fill(packet, failure(error));
    fill(omitted);
  };
  const reload = latest(() => call("preview/explain", { request }), show, fail);
  /** @param {CompileRequest} change @param {number} [wait] */
  const ask = (change, wait) => Object.assign(request, change) && reload(wait);

  const budget = h("input", {
    type: "number",
    min: 1,
    max: 2000,
    placeholder: deepStyleEnabled ? "2000" : "1200",
    value: request.budgetTokens ?? "",
  });
  budget.oninput = () => ask({ budgetTokens: budget.value ? Math.round(budget.valueAsNumber) : undefined }, 200);
  const purposes = {
    imitate: t("照着写", "Write anew"),
    adapt: t("改写草稿", "Rewrite a draft"),
    review: t("指出不像之处", "Review a draft"),
  };
  const depth = select(
    { basic: t("只有规则", "Rules only"), deep: t("加上原文片段", "With excerpts") },
    request.depth ?? (deepStyleEnabled ? "deep" : "basic"),
    (depth) => ask({ depth }),
  );
  depth.disabled = !deepStyleEnabled;
  const options = card(
    t("要哪一种", "Which packet"),
    "",
    voiceChoice(voices, request, reload),
    field(
      t("文体", "Register"),
      select(registers(), request.register ?? "default", (register) => ask({ register })),
    ),
    field(
      t("语言", "Language"),
      select(writings, request.writing ?? status.writing ?? "zh", (writing) => ask({ writing })),
    ),
    field(
      t("用途", "Purpose"),
      select(purposes, request.purpose ?? "imitate", (purpose) => ask({ purpose })),
    ),
    field(t("深度", "Depth"), depth),
    !deepStyleEnabled &&
      h("small", "", t("原文片段可以在「高阶」里开启。", "Excerpts can be turned on under Advanced.")),
    field(t("预算（token）", "Budget (tokens)"), budget),
    toggle(
      t("短版", "Short form"),
      t("放得进网页聊天的自定义指令", "Fits a web chat's custom instructions"),
      request.short ?? false,
      (short) => ask({ short }),
    ),
    allowSelfContextInCompilation &&
      toggle(t("带上自述", "With my self description"), "", request.includeSelfContext ?? false, (on) =>
        ask({ includeSelfContext: on }),
      ),
  );
  showState(status.activeSessions);
  await reload();
  const hint = t(
    "模型看到的就是下面这些字，外加一句它管多久。",
    "A model sees these words, and a line on how long they hold.",
  );
  return h("div", "columns aside-first", options, card(t("风格包", "The packet"), hint, state, packet, omitted));
}

/** @param {LeftOut[]} leftOut @param {Rule[]} rules @returns {Child} */
function omissions(leftOut, rules) {
  const reasons = {
    budget: t("放不下", "No room"),
    cut: t("只放了开头", "Cut short"),
    displaced: t("被你的规则取代", "Displaced by yours"),
  };
  const parts = {
    rule: t("一条规则", "A rule"),
    exemplar: t("一段原文", "An excerpt"),
    "self-description": t("自述", "The self description"),
  };
  const item = (/** @type {LeftOut} */ { id, part, reason }) =>
    h(
      "li",
      "split",
      h("span", "prose", rules.find((rule) => rule.id === id)?.statement ?? parts[part]),
      tag(reasons[reason]),
    );
  const more = leftOut.length - LISTED;
  return (
    leftOut.length > 0 && [
      h("h3", "", t(`没放进去的（${count(leftOut.length)}）`, `Left out (${count(leftOut.length)})`)),
      h("ul", "items compact", leftOut.slice(0, LISTED).map(item)),
      more > 0 && h("small", "", t(`还有 ${count(more)} 项。`, `And ${count(more)} more.`)),
    ]
  );
}
