// Named voices, such as one for the boss: choosing, listing and erasing them.

import { call } from "./api.js";
import { card, confirming, field, form, nothing, row, select, submit, tag } from "./controls.js";
import { h } from "./dom.js";
import { REQUIRED } from "./forms.js";
import { dotted, messages, several, t } from "./words.js";

/** @import { Child, NamedVoice, Refresh } from "./types.js" */

/** Nothing while there is no voice to choose.
 * @param {NamedVoice[]} voices @param {{ asVoice?: string | null }} choice It is changed in place.
 * @param {() => unknown} changed @returns {Child} */
export function voiceChoice(voices, choice, changed) {
  if (!voices.some(({ name }) => name === choice.asVoice)) choice.asVoice = undefined;
  /** @type {Record<string, string>} */
  const names = { "": t("平时的我", "My usual self"), ...Object.fromEntries(voices.map(({ name }) => [name, name])) };
  const choose = (/** @type {string} */ name) => Object.assign(choice, { asVoice: name || undefined }) && changed();
  return voices.length > 0 && field(t("声音", "Voice"), select(names, choice.asVoice ?? "", choose));
}

/** For a name that may be new. @returns {[HTMLInputElement, HTMLElement]} The input, and its field. */
export function voiceName() {
  const input = h("input", { type: "text", placeholder: t("可不填，如：老板", "Optional, such as: boss") });
  return [input, field(t("写给谁", "Written for"), input)];
}

/** @param {NamedVoice[]} voices @param {Refresh} refresh @returns {HTMLElement} */
export function namedVoices(voices, refresh) {
  const none = t(
    "还没有。学习文字或添加规则时，填上「写给谁」。",
    "None yet. Fill in “Written for” when you add writing or a rule.",
  );
  return card(
    t("有名字的声音", "Named voices"),
    t(
      "对老板、客户、朋友各有各的写法。请求里提到谁，就用谁的。",
      "You write to a boss and a friend differently. A request that names one gets their voice.",
    ),
    voices.length > 0
      ? h(
          "ul",
          "items",
          voices.map((it) => voiceItem(it, refresh)),
        )
      : nothing(none),
  );
}

/** @param {NamedVoice} voice @param {Refresh} refresh @returns {HTMLElement} */
function voiceItem({ name, aliases, rules, exemplars, ...voice }, refresh) {
  const alias = h("input", { type: "text", ...REQUIRED });
  const add = () => call("voices/alias", { name, alias: alias.value }).then(refresh);
  const erase = confirming(
    t("删除", "Delete"),
    t("连同它的来源、规则和片段？", "With its sources, rules and excerpts?"),
    () => call("voices/delete", { name }).then(refresh),
  );
  const held = dotted(
    messages(voice.messages),
    several(rules, "条规则", "rule"),
    several(exemplars, "段片段", "excerpt"),
  );
  return h(
    "li",
    "",
    h(
      "div",
      "split",
      row(
        h("b", "", name),
        aliases.map((it) => tag(it)),
        h("small", "", held),
      ),
      erase,
    ),
    form("row fields", add, field(t("别名", "Alias"), alias), submit(t("加上别名", "Add the alias"), "")),
  );
}
