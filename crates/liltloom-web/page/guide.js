// The guide: a prompt to take to a model, and its answer to bring back.

import { call } from "./api.js";
import { button, card, form, notify, row, submit } from "./controls.js";
import { fill, h } from "./dom.js";
import { voiceChoice } from "./named-voices.js";
import { kept, unsaved } from "./unsaved.js";
import { t } from "./words.js";

/** @import { NamedVoice, Refresh } from "./types.js" */

/** @type {{ asVoice?: string }} */
const choice = {};

/** @param {NamedVoice[]} voices @param {Refresh} refresh @returns {HTMLElement} */
export function guide(voices, refresh) {
  const shown = h("div", "stack");
  const show = async () => {
    const prompt = await call("guide/prompt", choice);
    const copy = () => navigator.clipboard.writeText(prompt).then(() => notify(t("已复制。", "Copied.")));
    const advice = t(
      "里面没有样本时，在后面贴几段你的文字。",
      "If it holds no samples, paste a few passages of yours after it.",
    );
    fill(
      shown,
      h("pre", "packet", prompt),
      row(button(t("复制提示", "Copy the prompt"), copy), h("small", "", advice)),
    );
  };
  const answer = kept(
    "guide",
    h("textarea", { rows: 4, required: true, "aria-label": t("模型写的指南", "The model's guide") }),
  );
  const save = async () => {
    await call("guide/propose", { ...choice, text: answer.value, accept: true });
    unsaved.delete("guide");
    await refresh();
    notify(t("指南已启用。它在规则里，可以改，也可以删。", "The guide is in use. Edit or delete it among the rules."));
  };
  return card(
    t("行文指南", "A guide to your manner"),
    t(
      "把提示交给你常用的模型，读过它的回答，再贴回这里。",
      "Give the prompt to a model that you use, read its answer, and paste it here.",
    ),
    row(
      voiceChoice(voices, choice, () => fill(shown)),
      button(t("显示提示", "Show the prompt"), show),
    ),
    shown,
    form("stack", save, answer, row(submit(t("启用指南", "Use this guide"), ""))),
  );
}
