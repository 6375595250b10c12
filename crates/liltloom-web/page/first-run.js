// What follows the first learning: connecting a tool, and the packet with a sentence to try.

import { call } from "./api.js";
import { disclosure } from "./consent.js";
import { button, card, notify, row, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { folded } from "./forms.js";
import { copying } from "./lists.js";
import { t } from "./words.js";

/** @import { HostOffer, Refresh, Settings } from "./types.js" */

const UNDER_WAY = "first run";

/** It comes before learning, since an uploaded file is not kept. @param {Settings} settings @param {Refresh} refresh @returns {Promise<HTMLElement>} */
export async function beforeLearning({ deepStyleEnabled }, refresh) {
  sessionStorage.setItem(UNDER_WAY, "yes");
  const agree = (/** @type {number} */ version) =>
    call("settings/update", { patch: { deepStyleEnabled: true, deepStyleConsentVersion: version } }).then(refresh);
  return card(
    t("先决定：保存几段你的原文吗？", "First: keep some excerpts of it?"),
    t(
      "带上原文，AI 写得比你自己贴样本还像；不存的话，它只知道你的标点、句长和少数用词。",
      "With excerpts, an AI sounds more like you than when you paste samples. Without, it knows only your punctuation, lengths and a few words.",
    ),
    deepStyleEnabled
      ? row(tag(t("会保存片段", "Excerpts will be kept"), "own"))
      : folded(t("看看会保存什么", "See what would be kept"), disclosure(await call("deep/disclosure"), agree)),
  );
}

/** @param {Refresh} refresh @returns {Promise<HTMLElement | false>} */
export async function afterLearning(refresh) {
  if (!sessionStorage.getItem(UNDER_WAY)) return false;
  const { renderedContext } = await call("preview/compile");
  const finish = () => {
    sessionStorage.removeItem(UNDER_WAY);
    return refresh();
  };
  return h(
    "div",
    "columns top-aligned",
    await connecting(refresh),
    card(
      t("你的风格包", "Your packet"),
      t(
        "在接入的工具里说「按我的风格写一篇短文」；或者复制它，贴进任何 AI 对话再说这句话。",
        "In a connected tool, say “Write a short post in my style”. Or copy this into any AI chat first.",
      ),
      h("pre", "packet", renderedContext),
      row(copying(renderedContext), button(t("设置完了", "I am set up"), finish, "quiet")),
    ),
  );
}

/** @param {Refresh} refresh @returns {Promise<HTMLElement>} */
export async function connecting(refresh) {
  const hosts = await call("hosts/list");
  const list = (/** @type {boolean} */ found) =>
    h(
      "ul",
      "items compact",
      hosts.filter((it) => it.found === found).map((it) => hostItem(it, refresh)),
    );
  return card(
    t("接入 AI 工具", "Connect an AI tool"),
    t("模型只在你要求时才拿到风格包。", "A model gets the packet only when you ask."),
    list(true),
    folded(t("这台电脑上没找到的", "Those not found on this computer"), list(false)),
  );
}

/** @param {HostOffer} offer @param {Refresh} refresh @returns {HTMLElement} */
function hostItem({ host, title, files, teaches, nextStep }, refresh) {
  const place = h("div", "stack");
  const install = async () => {
    await call("hosts/install", { host });
    await refresh();
    notify(t(`完全退出并重开 ${title}。`, `Quit and reopen ${title}. `) + nextStep);
  };
  const explain = () =>
    fill(
      place,
      h("p", "", t("会写入这些文件，原有内容保留：", "This adds to these files, and keeps what they hold:")),
      files.map((file) => h("small", "line prose", file)),
      teaches && h("p", "", t("此后语织会从你在那里输入的话里学习。", "Liltloom will learn from what you type there.")),
      row(button(t(`同意并接入 ${title}`, `Agree and connect ${title}`), install, "primary")),
    );
  const state =
    files.length > 0 ? button(t("接入…", "Connect…"), explain, "quiet") : tag(t("已接入", "Connected"), "own");
  return h("li", "stack", h("div", "split", title, state), place);
}
