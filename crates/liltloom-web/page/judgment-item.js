// One judgment in a list, with its outcomes and the form that adds one.

import { call } from "./api.js";
import { button, confirming, field, form, notify, row, submit, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { Fields, given, grid, REQUIRED } from "./forms.js";
import { day, dotted, t } from "./words.js";

/** @import { Judgment, Outcome, Refresh, Standing, Verdict } from "./types.js" */

/** @returns {Record<Verdict, string>} */
const verdicts = () => ({ hit: t("对了", "Hit"), partial: t("对了一半", "Partly"), miss: t("错了", "Miss") });

/** @param {string} category @returns {string} */
export const categoryName = (category) => {
  const names = {
    technical: "技术",
    product: "产品",
    market: "市场",
    schedule: "排期",
    people: "人事",
    career: "职业",
    life: "生活",
  };
  return category === "unclassified"
    ? t("未分类", "No category")
    : t(new Map(Object.entries(names)).get(category) ?? category, category);
};

/** @param {Judgment} judgment @param {Standing} standing @param {Refresh} refresh @returns {HTMLElement} */
export function judgmentItem(judgment, standing, refresh) {
  const { id, quote, basis, expectation, category, source, confirmed, heldOut, madeAt, outcomeDue, outcomes } =
    judgment;
  const [resolving, refiling] = [new Fields(`outcome ${standing} ${id}`), new Fields(`filing ${standing} ${id}`)];
  const place = h("div", "stack");
  const cancel = (/** @type {Fields} */ fields) =>
    button(t("取消", "Cancel"), () => {
      fields.discard();
      fill(place, actions());
    });

  const resolve = () => {
    const verdict = resolving.select("verdict", verdicts(), "hit");
    const [actual, why] = [resolving.input("actual", REQUIRED), resolving.input("why")];
    const reason = field(t("为什么错了", "Why it was wrong"), why);
    verdict.onchange = () => {
      why.required = verdict.value === "miss";
      reason.hidden = verdict.value === "hit";
    };
    verdict.dispatchEvent(new Event("change"));
    const save = async () => {
      await call("judgment/resolve", {
        id,
        verdict: verdict.value,
        actual: actual.value,
        why: reason.hidden ? undefined : given(why),
      });
      resolving.discard();
      await refresh();
      notify(t("结果记下了。", "The outcome is recorded."));
    };
    const inputs = grid(
      field(t("结果", "Verdict"), verdict),
      field(t("实际发生了什么", "What happened"), actual),
      reason,
    );
    fill(place, form("stack", save, inputs, row(submit(t("保存结果", "Save outcome")), cancel(resolving))));
    verdict.focus();
  };

  const refile = () => {
    const name = refiling.input("category", { value: category === "unclassified" ? "" : category });
    const due = Object.assign(refiling.date("due", outcomeDue), { required: true });
    const save = async () => {
      const filed = {
        category: refiling.ifTyped("category", given(name) ?? "unclassified"),
        outcomeDue: refiling.ifTyped("due", due.value),
      };
      await call("judgment/confirm", { id, ...filed });
      refiling.discard();
      await refresh();
    };
    const inputs = grid(field(t("归入类别", "File under"), name), field(t("到期日", "Due on"), due));
    fill(
      place,
      form("stack", save, inputs, row(submit(confirmed ? t("保存", "Save") : t("确认", "Confirm")), cancel(refiling))),
    );
    name.focus();
  };

  const actions = () => {
    const tags = row(
      tag(categoryName(category)),
      !confirmed && tag(t("待确认", "To confirm"), "warn"),
      source === "file" && tag(t("来自文件，未必是原话", "From a file, perhaps not your words")),
      source === "model" && tag(t("模型转述", "As a model reported it")),
      heldOut && tag(t("留作回测", "Held out")),
      h("small", "", outcomes.length > 0 ? day(madeAt) : t(`${day(outcomeDue)}到期`, `Due ${day(outcomeDue)}`)),
    );
    const confirm = () => call("judgment/confirm", { id }).finally(refresh);
    const erase = () => call("judgment/delete", { id }).finally(refresh);
    const buttons = row(
      standing === "candidate"
        ? button(t("确认", "Confirm"), confirm, "primary")
        : button(
            outcomes.length > 0 ? t("补记结果", "Add an outcome") : t("记下结果", "Resolve"),
            resolve,
            standing === "due" ? "primary" : "quiet",
          ),
      button(t("改类别或日期", "Refile"), refile, "quiet"),
      confirming(t("抹去", "Erase"), t("连结果一起抹去？", "Erase it with its outcomes?"), erase),
    );
    return h("div", "split", tags, buttons);
  };

  if (resolving.typed.length > 0) resolve();
  else if (refiling.typed.length > 0) refile();
  else fill(place, actions());
  const grounds = dotted(
    basis && t(`依据：${basis}`, `Basis: ${basis}`),
    expectation !== quote && expectation && t(`预期：${expectation}`, `Expected: ${expectation}`),
  );
  return h(
    "li",
    { tabindex: -1 },
    h("blockquote", "prose", quote),
    grounds && h("small", "line prose", grounds),
    outcomes.map(outcome),
    place,
  );
}

/** @param {Outcome} outcome @returns {HTMLElement} */
const outcome = ({ verdict, actual, why }) =>
  h(
    "p",
    "outcome prose",
    tag(verdicts()[verdict], { hit: "own", partial: "warn", miss: "cliche" }[verdict]),
    " ",
    actual,
    why && h("small", "line", t(`原因：${why}`, `Why: ${why}`)),
  );
