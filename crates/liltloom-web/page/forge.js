// Where the user tends to be right: hit rates with their intervals, and the backtest.

import { call } from "./api.js";
import { option } from "./consent.js";
import { button, card, notify, row, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { categoryName } from "./judgment-item.js";
import { items } from "./lists.js";
import { percent, several, t } from "./words.js";

/** @import { CategoryRecord, JudgmentStatus, Milestone, Refresh } from "./types.js" */

const MONTHS = 18;

/** @param {JudgmentStatus} status @param {Refresh} refresh @returns {Promise<HTMLElement>} */
export async function forge({ backtestAllowed, forgeSuggested }, refresh) {
  const { categories, adopted } = await call("judgment/portrait");
  const verdict = h("div", { class: "stack", role: "status" });
  const run = async () => {
    await call("judgment/forge");
    await refresh();
    notify(t("已按全部结果重新锻造。", "Forged afresh from every outcome."));
  };
  const backtest = async () => {
    const result = await call("judgment/backtest");
    if (result.adopted) unadopted.remove();
    fill(verdict, h("p", result.adopted ? "banner good" : "banner", result.message));
  };
  const unadopted = h(
    "small",
    "",
    t("新的结果要通过回测，才会写进人格文件。", "Newer outcomes enter the persona once a backtest adopts them."),
  );
  const hint = t("用留出的判断检验画像是否有用", "Tests the portrait on the held-out judgments");
  return card(
    t("你在哪里靠谱", "Where you tend to be right"),
    t(
      "各类别的命中率和 95% 区间。不满 20 个结果不下结论。",
      "Hit rates, with their 95% intervals. Under 20 outcomes, nothing is claimed.",
    ),
    items(categories.map(record), t("还没有判断有结果。", "No judgment has an outcome yet.")),
    categories.length > 0 &&
      row(
        button(t("锻造", "Forge"), run, forgeSuggested ? "primary" : ""),
        backtestAllowed && button(t("运行回测", "Run a backtest"), backtest),
        forgeSuggested && tag(t("该重新锻造了", "A new forge is due"), "warn"),
        !adopted && unadopted,
      ),
    verdict,
    h("ul", "items compact", option("backtest", hint, backtestAllowed, refresh)),
  );
}

/** @param {[number, number]} interval @returns {string} */
const span = (interval) => interval.map(percent).join("–");

/** @param {CategoryRecord} record @returns {HTMLElement} */
function record({ category, resolved, heldOut, hitRate, interval, blindSpot, reasons, basisShift, timeline }) {
  const name = row(
    h("h3", "", categoryName(category)),
    h("small", "", several(resolved, "个结果", "outcome")),
    Boolean(heldOut) && h("small", "", t(`另有 ${heldOut} 个留作回测`, `and ${heldOut} held out for the backtest`)),
    blindSpot && tag(t("盲区", "Blind spot"), "cliche"),
  );
  if (typeof hitRate !== "number" || !interval)
    return h("li", "split", name, h("small", "", t("还太少，不下结论", "Too few to say")));
  const [from, to] = basisShift?.map(({ text }) => text) ?? [];
  return h(
    "li",
    blindSpot ? "rate blind" : "rate",
    h(
      "div",
      "",
      name,
      h("p", "", h("b", "", percent(hitRate)), " ", h("small", "", span(interval))),
      reasons.map(({ text, times }) =>
        h("small", "line", t(`常错在：${text}（${times} 次）`, `Recurring miss: ${text} (×${times})`)),
      ),
      basisShift && h("small", "line", t(`依据的变化：${from} → ${to}`, `Basis: ${from} → ${to}`)),
    ),
    timeline.length > 0 && chart(timeline.slice(-MONTHS)),
  );
}

/** A dot for each month's rate, on a bar for its interval. @param {Milestone[]} timeline @returns {HTMLElement} */
function chart(timeline) {
  const said = (/** @type {Milestone} */ { month, hitRate, interval }) =>
    `${month}: ${percent(hitRate)} (${span(interval)})`;
  const columns = timeline.map((it) =>
    h("span", { title: said(it), "--low": it.interval[0], "--high": it.interval[1], "--rate": it.hitRate }),
  );
  const ends = new Set([timeline[0]?.month, timeline.at(-1)?.month]);
  return h(
    "figure",
    "trend",
    h("div", { role: "img", "aria-label": timeline.map(said).join(", ") }, h("small", "", "50%"), columns),
    h(
      "figcaption",
      "split",
      [...ends].map((month) => h("small", "", month)),
    ),
  );
}
