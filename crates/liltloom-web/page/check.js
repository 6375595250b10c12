// 检查: a draft, with its findings marked behind the text as it is edited.

import { call, latest } from "./api.js";
import { button, card, failure, field, nothing, notify, row, select, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { voiceChoice } from "./named-voices.js";
import { erasable } from "./unsaved.js";
import { registers, t } from "./words.js";

/** @import { Checked, Child, Finding, Tab } from "./types.js" */

/** Kept while another tab is shown, and never stored. `pasted` is the text before the user's edits,
 * and `replaced` what that was pasted over. */
const draft = erasable({
  text: "",
  pasted: "",
  replaced: "",
  voice: "",
  asVoice: /** @type {string | undefined} */ (undefined),
});

/** @returns {{ text: string, voice?: string, asVoice?: string }} */
const asked = () => ({ text: draft.text, voice: draft.voice || undefined, asVoice: draft.asVoice });

/** @type {Tab} */
export async function check() {
  const packs = await call("companion/status").then(
    ({ on, voices }) => (on ? voices.map(({ name }) => name) : []),
    () => /** @type {string[]} */ ([]),
  );
  if (!packs.includes(draft.voice)) draft.voice = "";
  const text = h("textarea", {
    value: draft.text,
    spellcheck: "false",
    "aria-label": t("草稿", "Draft"),
    placeholder: t("把草稿贴在这里，边改边看。", "Paste a draft here, and watch it as you edit."),
  });
  const [behind, scores, list] = [
    h("div", { "aria-hidden": "true" }),
    h("div", { class: "stack", "aria-live": "polite" }),
    h("div", "stack"),
  ];
  const learn = button(t("从我的修改里学习", "Learn from my edits"), () => revise().then(offerLearning));
  const whyNot = h(
    "small",
    "",
    t("先改一改草稿，或把改好的版本贴上来盖住它。", "First edit the draft, or paste your revision over it."),
  );
  const offerLearning = () => {
    learn.disabled = !isEdited();
    whyNot.hidden = isEdited();
  };
  const fix = button(t("改好空格和标点", "Fix spacing and marks"), async () => {
    const { text: before } = draft;
    const { fixed } = await call("draft/check", { ...asked(), fix: true });
    if (!fixed || draft.text !== before) return;
    // Our fixes are no edit of the user's to learn from.
    Object.assign(draft, { text: fixed }, draft.pasted === before && { pasted: fixed });
    text.value = fixed;
    await reload();
  });
  /** @type {Finding[]} In UTF-16 units. */
  let findings = [];

  const show = (/** @type {Checked | null} */ checked) => {
    findings = inUnits(checked?.findings ?? [], draft.text);
    fill(behind, marked(draft.text, findings));
    fill(scores, gauges(checked));
    fix.disabled = !checked?.fixes;
    const none = checked
      ? t("没有发现要改的地方。", "Nothing to change was found.")
      : t("不像你的地方和 AI 腔会标在文中。", "What is unlike you, or sounds like a model, is marked in the text.");
    fill(
      list,
      findings.length > 0
        ? h(
            "ul",
            "findings",
            findings.filter((it) => !it.repeats).map((finding) => findingItem(finding, text)),
          )
        : nothing(none),
    );
  };
  const fail = (/** @type {unknown} */ error) => {
    show(null);
    fill(list, failure(error));
  };
  const ask = async () => (draft.text.trim() ? call("draft/check", asked()) : null);
  const reload = latest(ask, show, fail);
  /** @type {Record<string, string>} */
  const voices = { "": t("我自己", "My own writing"), ...Object.fromEntries(packs.map((name) => [name, name])) };
  const against = select(voices, draft.voice, (voice) => Object.assign(draft, { voice }) && reload());
  let isReplacing = false;
  text.onbeforeinput = () => {
    isReplacing = text.selectionEnd - text.selectionStart === text.value.length;
  };
  text.oninput = () => {
    findings = carried(findings, draft.text, text.value);
    Object.assign(
      draft,
      { text: text.value },
      isReplacing && { pasted: text.value, replaced: draft.pasted || draft.replaced },
    );
    fill(behind, marked(draft.text, findings));
    offerLearning();
    void reload(200);
  };
  offerLearning();
  const named = voiceChoice(await call("voices/list"), draft, reload);
  await reload();
  return h(
    "div",
    "columns aside-last",
    card(
      t("草稿", "Draft"),
      t("只在这台电脑上检查，不会保存。", "It is checked on this computer, and not stored."),
      h("div", "editor", behind, text),
      row(fix, learn, whyNot),
    ),
    h(
      "div",
      "stack wide",
      card(
        t("得分", "Scores"),
        t("是写作辅助，不能证明是谁写的。", "A writing aid, not proof of authorship."),
        packs.length > 0 && field(t("和谁比", "Compare with"), against),
        named,
        scores,
      ),
      card(t("可以改的地方", "What to change"), "", list),
    ),
  );
}

/** A paste that has not been edited may be the revision of what it replaced. @returns {string} */
const firstDraft = () => (draft.text === draft.pasted ? draft.replaced : draft.pasted);

/** One keystroke into an empty field is no draft. @returns {boolean} */
const isEdited = () => firstDraft().length > 10 && draft.text.trim() !== "" && draft.text !== firstDraft();

/** @returns {Promise<void>} */
async function revise() {
  const { changes, skipped } = await call("draft/revise", { before: firstDraft(), after: draft.text });
  if (skipped !== "paused") Object.assign(draft, { pasted: draft.text, replaced: "" });
  const listed = (/** @type {string} */ heading, /** @type {boolean} */ isRule) => {
    const lines = changes.filter(({ rule }) => Boolean(rule) === isRule).map(({ statement }) => statement);
    return lines.length > 0 ? [heading, ...lines] : [];
  };
  const noted = [
    ...listed(t("成了规则：", "Now rules:"), true),
    ...listed(
      t(
        "还不是规则；在别的草稿里再这样改，才会成为规则：",
        "No rules yet. These become so when you make them in another draft:",
      ),
      false,
    ),
  ].join("\n");
  const none = t("这次修改里没有可学的写法。", "This edit showed no change of style.");
  notify(
    skipped
      ? t(
          "这次修改没有计入：学过了，或学习已暂停。",
          "This edit was not counted: it was before, or learning is paused.",
        )
      : noted || none,
  );
}

/** The store counts Unicode scalars, and a browser UTF-16 units.
 * @param {Finding[]} findings @param {string} text @returns {Finding[]} */
function inUnits(findings, text) {
  const units = [0];
  for (const scalar of text) units.push((units.at(-1) ?? 0) + scalar.length);
  return findings.map((finding) => ({ ...finding, start: units[finding.start] ?? 0, end: units[finding.end] ?? 0 }));
}

/** Keeps the marks on their words until the next check arrives.
 * @param {Finding[]} findings @param {string} before @param {string} after @returns {Finding[]} */
function carried(findings, before, after) {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const moved = findings.map((it) => {
    const shift = it.start >= same ? after.length - before.length : 0;
    const words = before.slice(it.start, it.end);
    Object.assign(it, { start: it.start + shift, end: it.end + shift });
    return after.slice(it.start, it.end) === words && it.start >= 0 ? [it] : [];
  });
  return moved.flat();
}

/** Where findings overlap, the shortest shows. @param {string} text @param {Finding[]} findings @returns {Child} */
function marked(text, findings) {
  const cuts = [...new Set([0, ...findings.flatMap(({ start, end }) => [start, end]), text.length])].sort(
    (a, b) => a - b,
  );
  const shortestFirst = findings.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  const pieces = cuts.map((cut, at) => {
    const [piece, finding] = [
      text.slice(cut, cuts[at + 1]),
      shortestFirst.find(({ start, end }) => start <= cut && cut < end),
    ];
    return finding ? h("mark", { class: finding.kind, "data-start": cut }, piece) : piece;
  });
  // The line after a final line break takes room too.
  return [pieces, "\n"];
}

/** @param {Finding} finding @param {HTMLTextAreaElement} text @returns {HTMLElement} */
function findingItem(finding, text) {
  const kinds = {
    "own-rule": t("你的规则", "Your rule"),
    habit: draft.voice ? t("不像这个语气", "Unlike the pack") : t("不像你", "Unlike you"),
    cliche: t("AI 腔", "Machine tone"),
  };
  const onclick = () => {
    text.focus({ preventScroll: true });
    text.setSelectionRange(finding.start, finding.end);
    text.parentElement?.querySelector(`[data-start="${finding.start}"]`)?.scrollIntoView({ block: "nearest" });
  };
  const words = h("q", "", text.value.slice(finding.start, finding.end));
  return h(
    "li",
    "",
    h(
      "button",
      { type: "button", onclick },
      h("span", "row", tag(kinds[finding.kind], finding.kind), words),
      h("span", "dim", finding.message),
    ),
  );
}

/** @param {Checked | null} checked @returns {Child} */
function gauges(checked) {
  /** @param {string} name @param {number | null | undefined} score @param {string} kind @returns {HTMLElement} */
  const gauge = (name, score, kind) =>
    h(
      "div",
      `gauge ${kind}`,
      h("span", "", name),
      h("b", "", typeof score === "number" ? [String(Math.round(score * 100)), h("small", "", " / 100")] : "–"),
      h("span", "track", h("i", { "--reach": score ?? 0 })),
    );
  const caveat = () => {
    if (!checked) return "";
    if (!checked.reliable) return t("草稿太短，得分只作参考。", "The draft is too short to judge well.");
    if (draft.voice)
      return typeof checked.voice === "number"
        ? t(`比较的语气包：${draft.voice}`, `Compared with: ${draft.voice}`)
        : t(
            "这个语气包说不准像不像：语料太少，或语言不同。",
            "The pack cannot say: it is too small, or in another language.",
          );
    const register = registers()[checked.register];
    return typeof checked.voice === "number"
      ? t(`比较的文体：${register}`, `Compared with: ${register}`)
      : t("没有可比的文字。", "There is nothing to compare it with. ") + (checked.hint ?? "");
  };
  return [
    gauge(draft.voice ? t("像这个语气", "Like the pack") : t("像你", "Like you"), checked?.voice, "voice"),
    gauge(t("AI 腔", "Machine tone"), checked?.machine, "machine"),
    h(
      "small",
      "",
      t("两项都以 50 为界：高于它就更像，低于它就更不像。", "For both, 50 divides: above it is more alike than not."),
    ),
    checked && h("small", "", caveat()),
    typeof checked?.voice === "number" && checked.hint && h("p", "dim", checked.hint),
  ];
}
