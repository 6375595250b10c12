// One rule in the list: its state, its editor, and its evidence.

import { call, isGone, isStale } from "./api.js";
import { button, confirming, form, notify, row, submit, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { events } from "./journal.js";
import { compared } from "./portrait.js";
import { basisOf, kept, unsaved } from "./unsaved.js";
import { dotted, messages, registers, t } from "./words.js";

/** @import { Child, Explanation, Rule, RuleRow, Wording } from "./types.js" */

/** @param {Pick<RuleRow, "rule" | "wordings"> & Partial<RuleRow>} row @param {boolean} isContradicted
 * @param {() => Promise<void>} changed @returns {HTMLElement} */
export function ruleItem({ rule, wordings, voice, isAlias, isGuide }, isContradicted, changed) {
  const item = h("li", { "data-id": rule.id });
  const { id } = rule;
  const key = `rule ${id}`;
  const target = () => ({ id, expectedRevision: rule.revision });
  const reread = async () => {
    ({ rule, wordings, contradicted: isContradicted } = await call("preference/explain", { id }));
  };

  /** @param {() => Promise<unknown>} act @param {() => void} [done] @returns {() => Promise<void>} */
  const changing = (act, done) => async () => {
    try {
      await act();
    } catch (error) {
      if (isGone(error)) return remove(t("这条规则已在别处删除。", "This rule has been deleted elsewhere."));
      if (!isStale(error)) throw error;
      await reread().then(() => show());
      throw new Error(
        t(
          "这条规则刚在别处改过，现在显示的是最新的。请再试一次。",
          "This rule was just changed elsewhere. It is now shown as it stands: try again.",
        ),
      );
    }
    await (done ? done() : reread().then(() => show()));
    await changed();
  };
  const remove = (notice = t("已删除。", "Deleted.")) => {
    item.closest("ul")?.focus({ preventScroll: true });
    item.remove();
    notify(notice);
  };

  /** @param {Child} [evidence] @returns {void} */
  function show(evidence) {
    const { status, locked } = rule;
    const why = button(t("依据", "Why"), async () => show(!evidence && (await explained(id))), "quiet");
    why.ariaExpanded = String(Boolean(evidence));
    const state = (/** @type {object} */ change) =>
      changing(() => call("preference/state", { ...target(), ...change }));
    const actions = [
      why,
      button(t("编辑", "Edit"), edit, "quiet"),
      button(locked ? t("解锁", "Unlock") : t("锁定", "Lock"), state({ locked: !locked }), "quiet"),
      status === "active"
        ? button(t("停用", "Suppress"), state({ status: "suppressed" }), "quiet")
        : button(
            status === "review" ? t("接受", "Accept") : t("恢复", "Restore"),
            state({ status: "active" }),
            "primary",
          ),
      confirming(
        t("删除", "Delete"),
        t("彻底抹去这条规则？", "Erase this rule for good?"),
        changing(() => call("preference/delete", target()), remove),
      ),
    ];
    item.className = status;
    fill(
      item,
      h("p", "prose", rule.statement),
      wordings.slice(1).map((it) => h("small", "line", `${kinds(rule, it).join(t("、", ", "))}: ${it.statement}`)),
      h(
        "div",
        "split",
        row(
          isAlias && tag(t("别名", "Alias")),
          isGuide && tag(t("指南", "Guide")),
          tags({ rule, wordings, voice }, isContradicted),
        ),
        row(actions),
      ),
      evidence,
    );
  }

  /** @returns {void} */
  function edit() {
    const text = h("textarea", {
      rows: 2,
      required: true,
      value: rule.statement,
      "aria-label": t("规则内容", "The rule"),
    });
    kept(key, text, rule.revision);
    const close = () => {
      unsaved.delete(key);
      show();
    };
    const addAnew = async () => {
      const { register, profileScope } = rule;
      const workspace = "workspace" in profileScope ? profileScope.workspace : undefined;
      const added = await call("preference/add", { statement: text.value, register, workspace });
      unsaved.delete(key);
      item.replaceWith(ruleItem(await call("preference/explain", { id: added.id }), false, changed));
      await changed();
    };
    const conflict = h("div", { role: "alert" });
    const save = async () => {
      try {
        rule = await call("preference/edit", {
          id,
          statement: text.value,
          expectedRevision: basisOf(key, rule.revision),
        });
      } catch (error) {
        if (isGone(error)) {
          const gone = t(
            "这条规则已在别处删除。你输入的还在。",
            "This rule has been deleted elsewhere. What you typed is kept.",
          );
          return fill(
            conflict,
            h("p", "banner split", gone, button(t("作为新规则添加", "Add it as a new rule"), addAnew)),
          );
        }
        if (!isStale(error)) throw error;
        await reread();
        unsaved.set(key, { text: text.value, basis: rule.revision });
        const advice = t(
          "这条规则刚在别处改过。你输入的还在；再保存一次就会取代它现在的内容：",
          "This rule was just changed elsewhere. What you typed is kept, and saving again replaces its present wording:",
        );
        return fill(conflict, h("p", "banner", advice, h("q", "line prose", rule.statement)));
      }
      await reread();
      close();
      await changed();
    };
    const editor = form(
      "stack",
      save,
      text,
      conflict,
      row(submit(t("保存", "Save")), button(t("取消", "Cancel"), close)),
    );
    text.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") close();
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) editor.requestSubmit();
    };
    fill(item, editor);
    text.focus();
  }

  (unsaved.has(key) ? edit : show)();
  return item;
}

/** The kinds of text where a wording holds. @param {Rule} rule @param {Wording} wording @returns {string[]} */
function kinds({ sourceClass }, { registers: held, carriesOver }) {
  if (sourceClass.startsWith("user") && held.join() === "default") return [t("所有文字", "Everywhere")];
  const hasKind = held.some((it) => it !== "default" && it !== "prompt");
  const names = held.filter((it) => it !== "default" || !hasKind).map((it) => registers()[it]);
  return carriesOver ? [...names, t("其他文字", "Other kinds")] : names;
}

/** @param {Pick<RuleRow, "rule" | "wordings" | "voice">} row @param {boolean} isContradicted @returns {Child} */
function tags({ rule, wordings, voice }, isContradicted) {
  const { status, locked, sourceClass, profileScope } = rule;
  const sources = {
    "user-explicit": t("你定的", "Yours"),
    "user-revision": t("来自你的修改", "From your edits"),
    "strong-observation": t("证据充分", "Well evidenced"),
    "weak-observation": t("初步观察", "Tentative"),
  };
  return [
    status === "review" && tag(t("待确认", "To review"), "warn"),
    status === "suppressed" && tag(t("已停用", "Suppressed"), "warn"),
    tag(sources[sourceClass], sourceClass.startsWith("user") ? "own" : ""),
    wordings.slice(0, 1).map((wording) => kinds(rule, wording).map((kind) => tag(kind))),
    "workspace" in profileScope && tag(voice ?? String(profileScope.workspace)),
    locked && tag(t("已锁定", "Locked")),
    isContradicted && tag(t("和你实际的写法不符", "Your writing says otherwise"), "warn"),
  ];
}

/** The writing that the figures rest on. @param {Explanation} why @returns {string} */
const grounds = ({ register, messages: used, documents, since }) =>
  dotted(
    messages(used),
    registers()[register],
    documents < used && t(`${documents} 篇（或天）`, `${documents} documents or days`),
    since && t(`${since} 以来`, `since ${since}`),
  );

/** @param {string} id @returns {Promise<Child>} */
async function explained(id) {
  const filter = { layer: "style", subject: id, text: true, limit: 20 };
  const [why, log] = await Promise.all([call("preference/explain", { id }), call("journal/log", { filter })]);
  const figures = why.evidence.map((measure) =>
    h(
      "li",
      "",
      measure.what,
      h("small", "line", `${compared(measure)} · ${t("见于", "in")} ${messages(measure.messages)}`),
    ),
  );
  const evidence =
    figures.length > 0
      ? h("ul", "stack", figures)
      : h("p", "dim", t("这条规则不靠计数。", "This rule does not rest on counts."));
  return h(
    "div",
    "columns evidence",
    h(
      "div",
      "stack",
      h("h3", "", figures.length > 0 ? t("依据：", "Evidence: ") + grounds(why) : t("依据", "Evidence")),
      evidence,
    ),
    h("div", "stack", h("h3", "", t("历史", "History")), events(log.events)),
  );
}
