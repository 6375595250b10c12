// 概览: the portrait, and the switches.

import { call } from "./api.js";
import { attempt, card, field, form, notify, row, submit, tag, toggle } from "./controls.js";
import { h } from "./dom.js";
import { afterLearning, beforeLearning } from "./first-run.js";
import { checkFullPath, linesOf } from "./forms.js";
import { portrait } from "./portrait.js";
import { showReview } from "./rules.js";
import { teach } from "./teach.js";
import { basisOf, kept, unsaved } from "./unsaved.js";
import { day, dotted, moment, registers, several, t, writings } from "./words.js";

/** @import { Mode, Overview, Settings, SettingsPatch, Tab } from "./types.js" */

/** @type {Tab} */
export async function overview(refresh) {
  const status = await call("status/read");
  const review =
    status.reviewCount > 0 &&
    h(
      "p",
      "banner",
      t(
        `有 ${status.reviewCount} 条偏好等你确认。`,
        `Awaiting your yes: ${several(status.reviewCount, "", "preference")}. `,
      ),
      h("a", { href: "#rules", onclick: showReview }, t("去看看", "Review")),
    );
  const lead =
    status.observedMessages > 0
      ? [await portrait(status), await afterLearning(refresh), familiarity(status)]
      : [welcome(), await beforeLearning(status.settings, refresh), teach(refresh)];
  return [review, lead, switches(status, refresh)];
}

/** @param {Overview} status @returns {HTMLElement} */
function familiarity({ familiarity: all, hint }) {
  const levels = { unseen: t("没见过", "Unseen"), little: t("略知", "A little"), well: t("熟悉", "Known well") };
  const rows = all.map(({ register, writing, known, documents }) =>
    h(
      "li",
      "split",
      dotted(registers()[register], writings[writing], documents > 0 && several(documents, "份文字", "text")),
      tag(levels[known], known === "well" ? "own" : ""),
    ),
  );
  return card(
    t("对每种文字了解多少", "How well each kind of text is known"),
    t(
      "没见过的文字，风格包里只有你自己的规则，和字体、空格、标点写法这些不随文体变的习惯。",
      "For an unseen kind, a packet holds your own rules and what carries over: script, spacing and the form of marks.",
    ),
    hint && h("p", "banner", hint),
    h("ul", "items compact", rows),
  );
}

/** @returns {HTMLElement} */
const welcome = () =>
  h(
    "section",
    "welcome",
    h("h2", "", t("先让语织读读你写的字", "Let Liltloom read what you have written")),
    h(
      "p",
      "dim",
      t(
        "几十条消息或一两篇文章，就能画出你的文字画像。一切都在这台电脑上；默认只留计数，不留你的句子。",
        "A few dozen messages, or an essay or two, make a portrait. It all stays on this computer, as counts and not your sentences.",
      ),
    ),
  );

/** @param {Overview} status @param {() => Promise<void>} refresh @returns {HTMLElement} */
function switches({ settings, lastLearnedOn, lastInjectedAt }, refresh) {
  const update = (/** @type {SettingsPatch} */ patch) => call("settings/update", { patch }).then(refresh);
  /** @param {Mode} mode @param {string} label @param {string} hint @returns {HTMLElement} */
  const choice = (mode, label, hint) => {
    const input = h("input", { type: "radio", name: "mode", checked: mode === settings.invocationMode });
    input.onchange = async () => (await attempt(input, () => update({ invocationMode: mode }))) || refresh();
    return h("label", "choice", input, h("span", "", label, h("small", "", hint)));
  };
  const isLearning = settings.observationState === "learning";
  const learning = card(
    t("学习", "Learning"),
    lastLearnedOn
      ? t("最近从对话里学到：", "Last learned from a conversation: ") + day(`${lastLearnedOn}T12:00`)
      : t(
          "还没有从对话里学到过。在「高阶」里可以接入 AI 工具。",
          "Nothing from a conversation yet. Connect an AI tool under Advanced.",
        ),
    toggle(
      t("从我写的话里学习", "Learn from what I write"),
      isLearning
        ? t("正在学习", "Learning now")
        : t("已暂停：这期间的话以后也不会学", "Paused: what you type now is never learned"),
      isLearning,
      (on) => update({ observationState: on ? "learning" : "paused" }),
    ),
    folders(t("不在这些文件夹里学习", "Never learn in these folders"), "excludedWorkspaceGlobs", settings, refresh),
  );
  const using = card(
    t("何时交给模型", "When a model gets your style"),
    lastInjectedAt
      ? t("最近一次：", "Last given: ") + moment(lastInjectedAt)
      : t("最近没有交出过。", "It has not been given lately."),
    h(
      "fieldset",
      "",
      h("legend", "unseen", t("模式", "Mode")),
      choice("explicit", t("我要求时", "When I ask"), t("比如说「按我的风格写」", "As in “write this in my style”")),
      choice(
        "configured-auto",
        t("在指定文件夹里自动", "Always, in chosen folders"),
        t("其他地方仍要你开口", "Elsewhere, still only when you ask"),
      ),
      choice("disabled", t("从不", "Never"), ""),
    ),
    settings.invocationMode === "configured-auto" &&
      folders(t("自动使用的文件夹", "The chosen folders"), "autoWorkspaceGlobs", settings, refresh),
    toggle(
      t("给模型工具", "Give the model tools"),
      t("让它自己取风格包、检查草稿；仍需你授权", "To fetch your style and check drafts, still only with your leave"),
      settings.modelToolEnabled,
      (on) => update({ modelToolEnabled: on }),
    ),
  );
  return h("div", "columns", learning, using);
}

/**
 * @param {string} label
 * @param {"autoWorkspaceGlobs" | "excludedWorkspaceGlobs"} name
 * @param {Settings} settings
 * @param {() => Promise<void>} refresh
 * @returns {HTMLElement}
 */
function folders(label, name, settings, refresh) {
  const placeholder = t("每行一个文件夹的完整路径", "A folder's full path on each line");
  const text = h("textarea", { rows: 2, value: settings[name].join("\n"), spellcheck: "false", placeholder });
  const save = async () => {
    const typed = linesOf(text);
    const seen = basisOf(name, settings[name]);
    for (const path of typed) if (!seen.includes(path)) checkFullPath(path);
    // What another process has listed meanwhile stays listed.
    const now = await call("settings/read");
    const paths = new Set([...typed, ...now[name].filter((path) => !seen.includes(path))]);
    await call("settings/update", { patch: { [name]: [...paths] }, expectedUpdatedAt: now.updatedAt });
    unsaved.delete(name);
    await refresh();
    notify(t("已保存。", "Saved."));
  };
  return form("stack", save, field(label, kept(name, text, settings[name])), row(submit(t("保存", "Save"), "")));
}
