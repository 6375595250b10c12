// Finding notes. The store searches and pages, so any number of them costs the page the same.

import { call, latest } from "./api.js";
import { button, failure, field, row, select } from "./controls.js";
import { fill, h } from "./dom.js";
import { items } from "./lists.js";
import { noteItem, tiers } from "./note.js";
import { erasable } from "./unsaved.js";
import { count, t } from "./words.js";

/** @import { MemoryStatus, Notes, Refresh, Tier } from "./types.js" */

const PAGE = 20;
const UNFILTERED = { query: "", project: "", view: /** @type {Tier | "pinned" | ""} */ (""), offset: 0 };
/** Kept while another tab is shown. */
const wanted = erasable({ ...UNFILTERED });

/** Sets the filters that the list will open with. @returns {void} */
export function showNewest() {
  Object.assign(wanted, UNFILTERED);
}

/** @param {MemoryStatus} status @param {Refresh} refresh @returns {Promise<HTMLElement>} */
export async function notes(status, refresh) {
  if (!Object.hasOwn(status.projects, wanted.project)) wanted.project = "";
  const [list, footer] = [h("div", "stack"), h("div", "stack")];
  /** @returns {Promise<Notes>} */
  const load = async () => {
    const { query, project, view, offset } = wanted;
    const filter = view === "pinned" ? { pinned: true } : { tier: view || undefined };
    const page = await call("memory/list", { query, project: project || undefined, ...filter, offset, limit: PAGE });
    if (page.notes.length > 0 || offset === 0) return page;
    wanted.offset = Math.max(0, Math.ceil(page.total / PAGE) - 1) * PAGE;
    return load();
  };
  const show = (/** @type {Notes} */ { notes, total }) => {
    const none =
      status.notes > 0
        ? t("没有符合条件的笔记。", "No note fits.")
        : t(
            "还没有笔记。在上面写一条，或在 AI 工具里说「记住…」。",
            "No notes yet. Write one above, or say “remember that…” in an AI tool.",
          );
    fill(
      list,
      items(
        notes.map((note) => noteItem(note, status.on, refresh)),
        none,
      ),
    );
    const turn = (/** @type {string} */ label, /** @type {number} */ offset) => {
      const go = () => narrow({ offset }).then(() => section.scrollIntoView());
      return Object.assign(button(label, go), { disabled: offset < 0 || offset >= total });
    };
    const { offset } = wanted;
    const place = h("small", "", `${count(offset + 1)}–${count(offset + notes.length)} / ${count(total)}`);
    const turns = row(turn(t("上一页", "Previous"), offset - PAGE), turn(t("下一页", "Next"), offset + PAGE));
    fill(footer, total > PAGE && h("div", "split", place, turns));
  };
  const reload = latest(load, show, (error) => fill(list, failure(error)));
  /** @param {Partial<typeof wanted>} change @param {number} [wait] */
  const narrow = (change, wait) => Object.assign(wanted, { offset: 0 }, change) && reload(wait);

  const search = h("input", { type: "search", value: wanted.query });
  search.oninput = () => narrow({ query: search.value }, 150);
  const all = { "": t("全部", "All") };
  /** @type {Record<string, string>} */
  const projects = { ...all, ...Object.fromEntries(Object.keys(status.projects).map((name) => [name, name])) };
  const filters = h(
    "div",
    "row fields filters",
    field(t("搜索", "Search"), search),
    field(
      t("所属项目", "In project"),
      select(projects, wanted.project, (project) => narrow({ project })),
    ),
    field(
      t("只看", "Only"),
      select({ ...all, pinned: t("置顶的", "Pinned"), ...tiers() }, wanted.view, (view) => narrow({ view })),
    ),
  );
  const section = h(
    "section",
    { class: "card", tabindex: -1 },
    h("h2", "", t("全部笔记", "Every note")),
    filters,
    list,
    footer,
  );
  await reload();
  return section;
}
