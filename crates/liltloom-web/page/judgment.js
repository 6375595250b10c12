// 判断: what is due, what waits to be confirmed, and who the user says they are.

import { call, latest } from "./api.js";
import { layer } from "./consent.js";
import { button, card, failure, field, form, notify, row, select, submit, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { forge } from "./forge.js";
import { Fields, folded, given, grid, linesOf, REQUIRED } from "./forms.js";
import { judgmentItem } from "./judgment-item.js";
import { items, someOf } from "./lists.js";
import { personaFile } from "./persona-file.js";
import { count, dotted, t } from "./words.js";

/** @import { Child, Identity, Judgment, Refresh, Standing, Tab, Wish } from "./types.js" */

const PAGE = 5;
/** Kept while another tab is shown. */
const wanted = {
  standing: /** @type {Standing} */ ("open"),
  limits: { due: PAGE, candidate: PAGE, open: PAGE, resolved: PAGE },
};

/** @type {Tab} */
export async function judgment(refresh) {
  const status = await call("judgment/status");
  const { on, open, due, candidates, resolved, identity: who } = status;
  const holds = open + resolved + who.goals.length + who.constraints.length > 0 || Boolean(who.role);
  const figures = dotted(
    t(`${count(open)} 个未见分晓`, `${count(open)} open`),
    due > 0 && t(`${count(due)} 个到期`, `${count(due)} due`),
    candidates > 0 && t(`${count(candidates)} 个待确认`, `${count(candidates)} to confirm`),
    t(`${count(resolved)} 个有结果`, `${count(resolved)} resolved`),
  );
  const purpose = t(
    "记下判断和后来的结果，看你在哪里靠谱。",
    "Keep judgments with their outcomes, and see where you tend to be right.",
  );
  const top = await layer("judgment", { on, holds, purpose, figures }, refresh);
  if (!on) return top;
  const [asked, caught, all, rates, stated, persona] = await Promise.all([
    due > 0 && listed("due", refresh),
    candidates > 0 && listed("candidate", refresh),
    history(refresh),
    forge(status, refresh),
    call("judgment/wishes"),
    personaFile(status.personaFile),
  ]);
  const main = [
    asked && card(t("到期了，结果如何？", "Due: how did it turn out?"), "", asked),
    caught &&
      card(
        t("待确认", "To confirm"),
        t("从你的话里听到的。不是判断就抹去。", "Caught in your words. Erase what is no judgment."),
        caught,
      ),
    adding(refresh),
    rates,
    all,
  ];
  const side = [identity(who, refresh), wishes(stated, refresh)];
  return [top, h("div", "columns sided", h("div", "stack wide", main), h("div", "stack wide", side)), persona];
}

/** @param {Standing} standing @param {Refresh} refresh @returns {Promise<Child>} */
async function listed(standing, refresh) {
  const limit = wanted.limits[standing];
  const found = await call("judgment/list", { standing, limit: limit + 1 });
  const more = () => {
    wanted.limits[standing] *= 4;
    return refresh();
  };
  const item = (/** @type {Judgment} */ it) => judgmentItem(it, standing, refresh);
  return [
    items(found.slice(0, limit).map(item), t("还没有。", "There are none yet.")),
    found.length > limit && row(button(t("显示更多", "Show more"), more)),
  ];
}

/** @param {Refresh} refresh @returns {Promise<HTMLElement>} */
async function history(refresh) {
  const place = h("div", "stack");
  const reload = latest(
    () => listed(wanted.standing, refresh),
    (list) => fill(place, list),
    (error) => fill(place, failure(error)),
  );
  /** @type {Partial<Record<Standing, string>>} */
  const views = { open: t("未见分晓", "Open"), resolved: t("有结果的", "Resolved") };
  const view = select(views, wanted.standing, (standing) => Object.assign(wanted, { standing }) && reload());
  view.ariaLabel = t("列出哪些", "Which to list");
  await reload();
  return h(
    "section",
    "card",
    h("header", "split", h("h2", "", t("全部判断", "Every judgment")), h("div", "", view)),
    place,
  );
}

/** @param {Refresh} refresh @returns {HTMLElement} */
function adding(refresh) {
  const fields = new Fields("new judgment");
  const [quote, basis, expectation, category, due] = [
    fields.input("quote", {
      ...REQUIRED,
      placeholder: t("比如：这个功能下周五前能上线", "Such as: this ships by next Friday"),
    }),
    fields.input("basis"),
    fields.input("expectation"),
    fields.input("category"),
    fields.date("due"),
  ];
  const add = async () => {
    await call("judgment/add", {
      quote: quote.value,
      basis: given(basis),
      expectation: given(expectation),
      category: given(category),
      outcomeDue: given(due),
    });
    fields.discard();
    wanted.standing = "open";
    await refresh();
    notify(t("记下了。", "Recorded."));
  };
  const more = grid(
    field(t("依据", "Basis"), basis),
    field(t("预期", "Expectation"), expectation),
    field(t("类别", "Category"), category),
    field(t("何时见分晓", "Known by"), due),
  );
  const first = h("div", "row fields", field(t("你的原话", "Your exact words"), quote), submit(t("记下", "Record")));
  return card(
    t("记一个判断", "Record a judgment"),
    "",
    form("stack", add, first, folded(t("依据、类别和日期", "Basis, category and date"), more)),
  );
}

/** @param {Identity} stored @param {Refresh} refresh @returns {HTMLElement} */
function identity(stored, refresh) {
  const fields = new Fields("identity");
  const placeholder = t("每行一条", "One on each line");
  const [role, goals, constraints] = [
    fields.input("role", { value: stored.role ?? "" }),
    fields.area("goals", { rows: 3, placeholder, value: stored.goals.join("\n") }),
    fields.area("constraints", { rows: 3, placeholder, value: stored.constraints.join("\n") }),
  ];
  const save = async () => {
    await call("judgment/identity", {
      role: fields.ifTyped("role", role.value),
      goals: fields.ifTyped("goals", linesOf(goals)),
      constraints: fields.ifTyped("constraints", linesOf(constraints)),
    });
    fields.discard();
    await refresh();
    notify(t("已保存。", "Saved."));
  };
  return card(
    t("身份", "Identity"),
    t("只由你来写。", "Only you write it."),
    form(
      "stack",
      save,
      field(t("你做什么", "Role"), role),
      field(t("目标", "Goals"), goals),
      field(t("约束", "Constraints"), constraints),
      row(submit(t("保存身份", "Save identity"), "")),
    ),
  );
}

/** @param {Wish[]} all @param {Refresh} refresh @returns {HTMLElement} */
function wishes(all, refresh) {
  const item = (/** @type {Wish} */ { id, statement, status, times, must, notFollowed, deprecated }) => {
    const tags = row(
      times > 0 && tag(t(`说过 ${times} 次`, `Said ×${times}`)),
      must && tag(t("必须", "A must"), "own"),
      notFollowed && tag(t("一直没做到", "Not followed"), "cliche"),
      deprecated && tag(t("已过时", "Deprecated")),
      status === "suppressed" && tag(t("已停用", "Suppressed"), "warn"),
    );
    const accept = () => call("preference/restore", { id }).finally(refresh);
    return h(
      "li",
      "",
      h("p", "prose", statement),
      h("div", "split", tags, status === "review" && button(t("接受", "Accept"), accept)),
    );
  };
  return card(
    t("偏好和不满", "Wishes"),
    t(
      "你随口说过的。它们也是规则，可以在「规则」里修改。",
      "What you said in passing. They are rules, to be edited under Rules.",
    ),
    someOf(all, item, t("还没有听到。比如「以后都给我表格」。", "None heard yet, such as “always give me a table”.")),
  );
}
