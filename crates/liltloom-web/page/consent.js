// Reading what a feature keeps or sends, agreeing to it, and turning it off.

import { call, Refusal } from "./api.js";
import { button, card, confirming, row, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { features, t } from "./words.js";

/** @import { Child, Disclosure, Feature, Refresh } from "./types.js" */

/** @param {Disclosure} disclosure @param {(version: number) => unknown} agree @returns {Child} */
export function disclosure({ text, version }, agree) {
  const [lead, ...points] = text.split("\n- ");
  const list = h(
    "ul",
    "",
    points.map((point) => h("li", "", point)),
  );
  return [
    h("div", "disclosure", h("p", "", lead), list),
    row(button(t("同意并开启", "Agree and turn on"), () => agree(version), "primary")),
  ];
}

/** @param {string} keep @param {string} question @param {(deletes: boolean) => unknown} off @returns {HTMLElement} */
export const turningOff = (keep, question, off) =>
  h(
    "div",
    "banner good split",
    t("已开启", "It is on"),
    row(
      button(keep, () => off(false), "quiet"),
      confirming(t("关闭并删除", "Turn off and delete"), question, () => off(true)),
    ),
  );

/** @param {Feature} feature @param {Refresh} refresh @returns {Promise<Child>} */
export async function consent(feature, refresh) {
  const agree = (/** @type {number} */ consentVersion) => call("feature/on", { feature, consentVersion }).then(refresh);
  try {
    return disclosure(await call("feature/disclosure", { feature }), agree);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "ANALYSIS_PROVIDER_UNAVAILABLE")) throw error;
    const link =
      location.hash !== "#advanced" && h("a", { href: "#advanced" }, t("去「高阶」设置", "Set it under Advanced"));
    return h(
      "p",
      "banner",
      t(`暂时不能开启：${error.message}。`, `It cannot be turned on yet: ${error.message}. `),
      link,
    );
  }
}

/** @param {Feature} feature @param {string} question @param {Refresh} refresh @returns {HTMLElement} */
export const featureOff = (feature, question, refresh) =>
  turningOff(t("关闭，保留内容", "Turn off and keep it"), question, (deletes) =>
    call("feature/off", { feature, delete: deletes }).then(refresh),
  );

/** The top of a layer's tab: its consent while it is off, and its switch while it is on.
 * @param {Feature} feature
 * @param {{ on: boolean, holds: boolean, purpose: string, figures: string }} state
 * @param {Refresh} refresh
 * @returns {Promise<HTMLElement>} */
export async function layer(feature, { on, holds, purpose, figures }, refresh) {
  const name = features()[feature];
  const stays = t(
    "你接受过的偏好已是规则，会留在「规则」里。",
    " Wishes that you accepted are rules, and stay under Rules.",
  );
  const question =
    t("抹去这一层的全部内容？", "Erase all that this layer holds?") + (feature === "judgment" ? stays : "");
  if (on) {
    const title = h("header", "", h("h2", "", name), h("p", "dim", holds ? figures : purpose));
    return h("section", "card layer", title, featureOff(feature, question, refresh));
  }
  const erase = confirming(t("删除", "Delete it"), question, () =>
    call("feature/off", { feature, delete: true }).then(refresh),
  );
  const left =
    holds && h("div", "banner split", t(`关闭前的内容还在：${figures}`, `Still kept from before: ${figures}`), erase);
  const offer = card(name, purpose, await consent(feature, refresh), left);
  offer.classList.add("offer");
  return offer;
}

/** A part of a layer that has a consent of its own.
 * @param {Feature} feature @param {string} hint @param {boolean} on @param {Refresh} refresh @returns {HTMLElement} */
export function option(feature, hint, on, refresh) {
  const place = h("div", "stack");
  const read = async () => {
    fill(place, place.childElementCount === 0 && (await consent(feature, refresh)));
    control.ariaExpanded = String(place.childElementCount > 0);
  };
  const control = on
    ? button(t("关闭", "Turn off"), () => call("feature/off", { feature }).then(refresh), "quiet")
    : button(t("开启…", "Turn on…"), read, "quiet");
  if (!on) control.ariaExpanded = "false";
  const name = h("span", "prose", features()[feature], h("small", "line", hint));
  return h("li", "stack", h("div", "split", name, row(on && tag(t("已开启", "On"), "own"), control)), place);
}
