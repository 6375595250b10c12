// The assistant's persona with one partner: its valves, its versions, and what the model proposes.

import { call } from "./api.js";
import { button, card, field, form, notify, row, submit, toggle } from "./controls.js";
import { h } from "./dom.js";
import { Fields, folded, linesOf } from "./forms.js";
import { someOf } from "./lists.js";
import { dotted, moment, percent, t } from "./words.js";

/** @import { Character, CompanionStatus, Refresh } from "./types.js" */

/** Each with its name and its two ends. @returns {[string, string, string, string][]} */
const valves = () => [
  ["attention", t("注意力", "Attention"), t("事", "Task"), t("人", "Person")],
  ["interpretation", t("解读", "Interpretation"), t("字面", "Letter"), t("言外", "Intent")],
  ["emotional-threshold", t("情绪阈值", "Emotional threshold"), t("易感", "Moved"), t("沉稳", "Steady")],
  ["goal-priority", t("目标优先", "Goal priority"), t("陪伴", "Company"), t("做事", "Results")],
];

/** @param {CompanionStatus} status @param {Refresh} refresh @returns {HTMLElement} */
export function character(status, refresh) {
  const { partner, persona, versions, frozen, draft } = status;
  // While it is frozen, the fields show what is stored, and what was typed waits.
  const fields = new Fields(frozen ? "frozen character" : `character ${partner}`);
  const takeBack = async () => {
    await call("companion/rollback", { partner });
    fields.discard();
    await refresh();
  };
  const decide = (/** @type {boolean} */ discard) => () =>
    call("companion/promote", { partner, discard }).finally(refresh);
  const proposal =
    draft &&
    h(
      "div",
      "banner stack",
      h("p", "", t("模型提出了新的自述：", "The model proposes a new narrative:"), h("q", "line prose", draft)),
      row(
        !frozen && button(t("采用", "Promote"), decide(false), "primary"),
        button(t("不要", "Discard"), decide(true)),
      ),
    );
  const earlier = (/** @type {Character} */ { version, narrative, valves: levels, byModel, at }) => {
    const restore = async () => {
      await call("companion/rollback", { partner, version });
      fields.discard();
      await refresh();
    };
    return h(
      "li",
      "",
      narrative && h("p", "prose", narrative),
      h("small", "line", dotted(...valves().map(([valve, name]) => `${name} ${percent(levels[valve] ?? 0)}`))),
      h(
        "div",
        "split",
        h(
          "small",
          "",
          dotted(`v${version}`, byModel ? t("模型微调", "by the model") : t("你改的", "by you"), moment(at)),
        ),
        !frozen && button(t("回到这一版", "Roll back to it"), restore, "quiet"),
      ),
    );
  };
  return card(
    t("助手的性格", "The assistant's persona"),
    dotted(
      persona.version > 0 && `v${persona.version}`,
      t(
        "是它的，不是你的。模型每轮至多把一个阀门动一点。",
        "Its own, never yours. The model may move one valve a little in a turn.",
      ),
    ),
    proposal,
    editor(fields, status, refresh),
    persona.version > 0 && !frozen && row(button(t("撤销上一次修改", "Undo the last change"), takeBack, "quiet")),
    toggle(
      t("冻结", "Freeze"),
      t("冻结期间，谁也改不了它", "While it is frozen, nothing changes it"),
      frozen,
      (frozen) => call("companion/persona", { partner, frozen }).then(refresh),
    ),
    versions.length > 0 && folded(t("以前的版本", "Earlier versions"), someOf(versions, earlier, "", 5)),
  );
}

/** @param {Fields} fields @param {CompanionStatus} status @param {Refresh} refresh @returns {HTMLElement} */
function editor(fields, { partner, persona, frozen }, refresh) {
  const placeholder = t("每行一条", "One on each line");
  const [narrative, reactions, reasoning] = [
    fields.area("narrative", { rows: 3, value: persona.narrative ?? "", placeholder: t("它是谁", "Who it is") }),
    fields.area("reactions", { placeholder, value: persona.reactions.join("\n") }),
    fields.area("reasoning", { placeholder, value: persona.reasoning.join("\n") }),
  ];
  const sliders = valves().map(([valve, name, low, high]) => {
    const input = fields.input(valve, { type: "range", min: 0, max: 1, step: 0.01, value: persona.valves[valve] });
    const element = field(name, input);
    element.append(h("div", "split", h("small", "", low), h("small", "", high)));
    return { valve, input, element };
  });
  const save = async () => {
    const moved = sliders.map(({ valve, input }) => [valve, fields.ifTyped(valve, input.valueAsNumber)]);
    await call("companion/persona", {
      partner,
      narrative: fields.ifTyped("narrative", narrative.value),
      reactions: fields.ifTyped("reactions", linesOf(reactions)),
      reasoning: fields.ifTyped("reasoning", linesOf(reasoning)),
      valves: Object.fromEntries(moved),
    });
    fields.discard();
    await refresh();
    notify(t("已保存。", "Saved."));
  };
  return form(
    "",
    save,
    h(
      "fieldset",
      { class: "stack", disabled: frozen },
      field(t("它的自述", "Narrative"), narrative),
      h(
        "div",
        "pairs",
        field(t("怎么反应", "How it reacts"), reactions),
        field(t("怎么思考", "How it reasons"), reasoning),
      ),
      h(
        "div",
        "pairs valves",
        sliders.map(({ element }) => element),
      ),
      row(submit(t("保存性格", "Save persona"), "")),
    ),
  );
}
