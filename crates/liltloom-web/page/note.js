// One note in the list: its source, its editor, and its versions.

import { call, isGone, isStale } from "./api.js";
import { button, confirming, field, form, notify, row, submit, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { Fields, grid } from "./forms.js";
import { day, dotted, moment, t } from "./words.js";

/** @import { Child, Note, NoteKind, Refresh, Tier } from "./types.js" */

/** @returns {Record<Tier, string>} */
export const tiers = () => ({
  fact: t("事实", "Fact"),
  user: t("关于我", "About me"),
  project: t("项目", "Project"),
  rules: t("做事的规矩", "Way of working"),
  lesson: t("教训", "Lesson"),
  topic: t("话题", "Topic"),
  soul: t("助手的为人", "The assistant"),
});

/** @returns {Record<NoteKind, string>} */
const kinds = () => ({
  decision: t("决定", "Decision"),
  constraint: t("约束", "Constraint"),
  conclusion: t("结论", "Conclusion"),
  error: t("错误", "Error"),
  status: t("近况", "Status"),
});

/** @param {Note} note @returns {string} */
const speakerOf = ({ speaker, source }) =>
  dotted(
    { user: t("你说的", "Yours"), assistant: t("助手所记", "The assistant's"), file: t("来自文件", "From a file") }[
      speaker
    ],
    source,
  );

/** The fields beside a note's text, and those of them that were changed. @param {Fields} fields @param {Note} [note] */
export function filing(fields, note) {
  const tier = fields.select("tier", tiers(), note?.tier ?? "fact");
  // The store has no way to take a kind away.
  const kind = fields.select("kind", { ...(!note?.kind && { "": t("不指定", "None") }), ...kinds() }, note?.kind ?? "");
  const project = fields.input("project", {
    value: note?.project ?? "",
    placeholder: t("留空为全局", "Empty for global"),
  });
  const until = fields.date("until", note?.validUntil);
  const pinned = fields.select(
    "pinned",
    { no: t("相关时", "When it matters"), yes: t("每次对话（置顶）", "Always (pinned)") },
    note?.pinned ? "yes" : "no",
  );
  return {
    controls: grid(
      field(t("分类", "Tier"), tier),
      field(t("性质", "Kind"), kind),
      field(t("项目", "Project"), project),
      field(t("有效到", "Until"), until),
      field(t("何时给模型", "Given to a model"), pinned),
    ),
    typed: () => ({
      tier: fields.ifTyped("tier", tier.value),
      kind: kind.value ? fields.ifTyped("kind", kind.value) : undefined,
      project: fields.ifTyped("project", project.value),
      validUntil: fields.ifTyped("until", until.value),
      pinned: fields.ifTyped("pinned", pinned.value === "yes"),
    }),
  };
}

/** @param {Note} note @param {boolean} canEdit @param {Refresh} refresh @returns {HTMLElement} */
export function noteItem(note, canEdit, refresh) {
  const item = h("li");
  const { id } = note;
  const key = `note ${id}`;

  /** @param {Child} [history] @returns {void} */
  function show(history) {
    const past = button(
      t("历史", "History"),
      async () => show(!history && versions(await call("memory/history", { id }))),
      "quiet",
    );
    past.ariaExpanded = String(Boolean(history));
    const pin = () => call("memory/edit", { id, pinned: !note.pinned }).finally(refresh);
    const forget = async () => {
      await call("memory/forget", { id }).finally(refresh);
      notify(t("已忘掉，历史也一并抹去。", "It is erased, with its history."));
    };
    const undo = () => call("memory/undo", { id }).finally(refresh);
    const isAModels = note.erasedAt || (note.speaker === "assistant" && note.version > 1);
    const actions = row(
      past,
      isAModels && button(t("撤销模型的改动", "Undo the model's change"), undo, "quiet"),
      canEdit && [
        button(t("更正", "Correct"), edit, "quiet"),
        button(note.pinned ? t("取消置顶", "Unpin") : t("置顶", "Pin"), pin, "quiet"),
      ],
      confirming(t("忘掉", "Forget"), t("连历史一起抹去？", "Erase it with its history?"), forget),
    );
    fill(item, h("p", "prose", note.text), quoteOf(note), h("div", "split", row(tags(note)), actions), history);
  }

  /** @returns {void} */
  function edit() {
    const fields = new Fields(key, note.version);
    const text = fields.area("text", { required: true, value: note.text, "aria-label": t("笔记内容", "The note") });
    const { controls, typed } = filing(fields, note);
    const conflict = h("div", { role: "alert" });
    const close = () => {
      fields.discard();
      show();
    };
    const done = () => {
      fields.discard();
      return refresh();
    };
    const addAnew = () => {
      const { tier = note.tier, kind = note.kind, project = note.project, pinned = note.pinned, validUntil } = typed();
      const filed = {
        tier,
        kind,
        project: project || undefined,
        partner: note.partner,
        pinned,
        validUntil: validUntil ?? note.validUntil,
      };
      return call("memory/add", { text: text.value, ...filed }).then(done);
    };
    const save = async () => {
      const expectedRevision = Math.min(note.version, ...fields.typed.map(([, { basis }]) => Number(basis)));
      try {
        await call("memory/edit", { id, text: fields.ifTyped("text", text.value), ...typed(), expectedRevision });
      } catch (error) {
        if (isGone(error)) {
          const gone = t(
            "这条笔记已在别处忘掉。你输入的还在。",
            "This note has been forgotten elsewhere. What you typed is kept.",
          );
          return fill(
            conflict,
            h("p", "banner split", gone, button(t("作为新笔记记住", "Add it as a new note"), addAnew)),
          );
        }
        if (!isStale(error)) throw error;
        note = (await call("memory/history", { id })).at(-1) ?? note;
        fields.basis = note.version;
        for (const [, entry] of fields.typed) entry.basis = note.version;
        const advice = t(
          "这条笔记刚在别处改过。你输入的还在；再保存一次就会取代它现在的内容：",
          "This note was just changed elsewhere. What you typed is kept, and saving again replaces its present wording:",
        );
        return fill(conflict, h("p", "banner", advice, h("q", "line prose", note.text)));
      }
      await done();
    };
    const editor = form(
      "stack",
      save,
      text,
      controls,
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

  (canEdit && new Fields(key).typed.length > 0 ? edit : show)();
  return item;
}

/** @param {Note} note @returns {Child} */
const quoteOf = ({ quote }) => quote && h("small", "line prose", t("原话：", "Source: "), h("q", "", quote));

/** @param {Note} note @returns {Child} */
function tags(note) {
  const { tier, kind, project, partner, pinned, validUntil, expired, suspect, speaker, version } = note;
  return [
    pinned && tag(t("已置顶", "Pinned"), "own"),
    note.erasedAt
      ? tag(t(`模型忘掉的，${day(note.erasedAt)}抹去`, `Forgotten by a model; erased on ${day(note.erasedAt)}`), "warn")
      : expired && tag(t("已过期", "Expired"), "warn"),
    suspect && tag(t("可疑：像指令，不交给模型", "Suspect: reads like an instruction, so no model gets it"), "cliche"),
    tag(speakerOf(note), speaker === "user" ? "own" : ""),
    tag(dotted(project, partner && `@${partner}`) || t("全局", "Global")),
    tag(dotted(tiers()[tier], kind && kinds()[kind])),
    validUntil && !expired && tag(t(`有效到 ${day(validUntil)}`, `Until ${day(validUntil)}`)),
    version > 1 && tag(`v${version}`),
  ];
}

/** @param {Note[]} all @returns {HTMLElement} */
function versions(all) {
  const item = (/** @type {Note} */ note) =>
    h(
      "li",
      "",
      h("p", "prose", note.text),
      quoteOf(note),
      h("small", "", dotted(`v${note.version}`, speakerOf(note), moment(note.at))),
    );
  return h("div", "evidence", h("ol", "events", all.toReversed().map(item)));
}
