// Taking in another tool's notes, after seeing which are new.

import { call } from "./api.js";
import { button, card, field, notify, row } from "./controls.js";
import { fill, h } from "./dom.js";
import { Fields, given } from "./forms.js";
import { showNewest } from "./notes.js";
import { uploading } from "./uploads.js";
import { count, dotted, several, t } from "./words.js";

/** @import { NotesImported, Refresh, Upload } from "./types.js" */

/** @param {Refresh} refresh @returns {HTMLElement} */
export function importingNotes(refresh) {
  const place = h("div", { class: "stack", "aria-live": "polite" });
  const project = new Fields("note import").input("project", { placeholder: t("留空为全局", "Empty for global") });
  // A preview holds for one project only.
  project.addEventListener("input", () => fill(place));
  const take = async (/** @type {Upload[]} */ [file]) => {
    if (!file) return;
    fill(place);
    const request = { source: file.name, notes: await call("files/notes", file), project: given(project) };
    const preview = await call("memory/import", { ...request, preview: true });
    const apply = async () => {
      const done = await call("memory/import", request);
      showNewest();
      await refresh();
      notify(`${t("已导入：", "Imported: ")}${tally(done)}`);
    };
    const list = { class: "items compact scroll", tabindex: 0, "aria-label": t("新的笔记", "New notes") };
    fill(
      place,
      h("p", "", tally(preview)),
      preview.skipped?.map((text) => h("small", "line prose", t("不导入：", "Left out: "), text)),
      preview.added.length > 0 && [
        h(
          "ul",
          list,
          preview.added.map((text) => h("li", "prose", text)),
        ),
        row(
          button(t("确认导入", "Import these"), apply, "primary"),
          button(t("取消", "Cancel"), () => fill(place)),
        ),
      ],
    );
  };
  return card(
    t("从别的工具导入", "Import from another tool"),
    t(
      "MEMORY.md、CLAUDE.md、Mnemon、MCP 记忆服务的 JSONL 或 SQLite。先预览，不改动原文件。",
      "MEMORY.md, CLAUDE.md, Mnemon, the MCP memory server's JSONL, or SQLite. You see a preview first.",
    ),
    field(t("导入到项目", "Into project"), project),
    uploading(t("选择记忆文件", "Choose a file"), false, take),
    place,
  );
}

/** @param {NotesImported} outcome @returns {string} */
const tally = ({ added, known, secret, unfit, remaining }) =>
  dotted(
    several(added.length, "条新笔记", "new note"),
    known > 0 && t(`${count(known)} 条已有或已忘掉`, `${count(known)} known or forgotten`),
    secret > 0 && t(`${count(secret)} 条疑似含密钥`, `${count(secret)} with a likely secret`),
    unfit > 0 && t(`${count(unfit)} 条不适合`, `${count(unfit)} unfit`),
    remaining > 0 && t(`另有 ${count(remaining)} 条，再导入一次即可`, `${count(remaining)} left for another run`),
  );
