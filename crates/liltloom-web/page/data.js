// 数据: where it came from, taking it away, and erasing it.

import { call } from "./api.js";
import { button, card, confirming, failure, field, form, nothing, notify, row, submit } from "./controls.js";
import { h } from "./dom.js";
import { importing } from "./importing.js";
import { timeline } from "./journal.js";
import { syncing } from "./sync.js";
import { teach } from "./teach.js";
import { eraseUnsaved } from "./unsaved.js";
import { day, messages, several, t } from "./words.js";

/** @import { Source, Tab } from "./types.js" */

/** @type {Tab} */
export async function data(refresh) {
  const list = (/** @type {Source[]} */ all) =>
    all.length > 0
      ? h(
          "ul",
          "items compact",
          all.map((it) => source(it, refresh)),
        )
      : nothing(t("还没有学过任何东西。", "Nothing has been learned yet."));
  // A damaged store must still offer its verification, and clearing.
  const [sources, journal, sync] = await Promise.all([
    call("sources/list").then(list, failure),
    timeline(),
    syncing(refresh).catch(() => null),
  ]);
  return [
    card(
      t("来源", "Sources"),
      t("撤回一个来源，规则会按剩下的重新得出。", "Take one back, and the rules are derived afresh from the rest."),
      sources,
    ),
    teach(refresh),
    h(
      "div",
      "columns top-aligned",
      h("div", "stack wide", exporting(), importing(refresh), sync, clearing(refresh)),
      journal,
    ),
  ];
}

/** @param {Source} source @param {() => Promise<void>} refresh @returns {HTMLElement} */
function source({ id, name, messages: learned, edits, firstLearnedAt }, refresh) {
  const names = new Map(
    Object.entries({
      live: t("日常对话", "Conversations"),
      edits: t("你的修改", "Your edits"),
      import: t("导入", "An import"),
      pasted: t("粘贴的文字", "Pasted writing"),
      stdin: t("标准输入", "Standard input"),
    }),
  );
  const amount = edits > 0 ? several(edits, "次修改", "edit") : messages(learned);
  const unlearn = confirming(t("撤回", "Unlearn"), t("忘掉从这里学到的一切？", "Forget all that came from it?"), () =>
    call("source/unlearn", { source: id }).then(refresh),
  );
  return h(
    "li",
    "split",
    h(
      "span",
      "prose",
      names.get(name) ?? name.replace(/^pasted(?= \d+$)/, names.get("pasted") ?? ""),
      h("small", "line", `${amount} · ${day(firstLearnedAt)}`),
    ),
    unlearn,
  );
}

/** @returns {HTMLElement} */
function exporting() {
  const download = (/** @type {number} */ formatVersion) => async () => {
    const text = JSON.stringify(await call("data/export", { formatVersion }), null, 2);
    const href = URL.createObjectURL(new Blob([text, "\n"], { type: "application/json" }));
    h("a", { href, download: `liltloom-${new Date().toLocaleDateString("sv")}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const hint = t(
    "一个可读、可改的 JSON 文件。里面是个人数据，请妥善保管。",
    "One JSON file that you can read and edit. It is personal, so keep it safe.",
  );
  return card(
    t("导出", "Export"),
    hint,
    row(
      button(t("导出全部", "Export everything"), download(3), "primary"),
      button(t("TypeScript 版的格式", "In the TypeScript Liltloom's format"), download(1), "quiet"),
    ),
  );
}

/** @param {() => Promise<void>} refresh @returns {HTMLElement} */
function clearing(refresh) {
  const [word, erase] = [
    h("input", { type: "text", autocomplete: "off", spellcheck: "false" }),
    submit(t("全部抹去", "Erase everything"), "primary danger"),
  ];
  erase.disabled = true;
  word.oninput = () => {
    erase.disabled = word.value !== "DELETE";
  };
  const clear = async () => {
    await call("data/clear", { confirmation: word.value });
    eraseUnsaved();
    await refresh();
    notify(t("全部个人数据已抹去，设置保留。", "All personal data is erased. Your settings stay."));
  };
  return card(
    t("清空", "Clear"),
    t(
      "抹去全部规则、计数、片段和自述，以及记忆、判断、上下文、陪伴各层的内容，无法恢复。设置保留。",
      "Erases every rule, count, excerpt and description, and all in the memory, judgment, context and companion layers, for good. Settings stay.",
    ),
    form("row fields", clear, field(t("输入 DELETE 确认", "Type DELETE to confirm"), word), erase),
  );
}
