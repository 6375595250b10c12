// Three ways to give Liltloom one's writing: histories, files and pasting.

import { call } from "./api.js";
import { attempt, button, card, complain, field, form, notify, picker, row, select, submit } from "./controls.js";
import { fill, h } from "./dom.js";
import { given } from "./forms.js";
import { voiceName } from "./named-voices.js";
import { kept, unsaved } from "./unsaved.js";
import { encodings, MOST_BYTES, upload } from "./uploads.js";
import { count, registers, several, size, t } from "./words.js";

/** @import { Taught } from "./types.js" */
/** @typedef {(learn: (me?: string) => Promise<Taught>) => Promise<void>} Report */

/** @param {() => Promise<void>} refresh @returns {HTMLElement} */
export function teach(refresh) {
  const question = h("div", { class: "stack", role: "alert" });
  /** @type {(learn: Parameters<Report>[0], me?: string) => Promise<void>} */
  const report = async (learn, me) => {
    const { read, learned, skipped, warnings, lines, speakers } = await learn(me);
    const choices = speakers.map(({ id, label, messages }) =>
      button(`${label} · ${count(messages)}`, () => report(learn, id)),
    );
    const title = t("这里有几个人在说话。哪一位是你？", "Several people speak here. Which is you?");
    fill(
      question,
      speakers.length > 0 &&
        card(
          title,
          t("只学你的话，以后不再问。", "Only your words are learned, and you are not asked again."),
          row(choices),
        ),
    );
    if (speakers.length > 0) return question.scrollIntoView({ block: "nearest" });
    const reasons = skipped.map(({ reason, count }) => `${reason} ${count}`).join(t("、", ", "));
    const tally = t(
      `读到 ${count(read)} 条，学了 ${count(learned)} 条。`,
      `Read ${count(read)}, and learned from ${count(learned)}.`,
    );
    const text = tally + (reasons && t(`略过：${reasons}。`, ` Skipped: ${reasons}.`));
    if (learned > 0) await refresh();
    (warnings.length > 0 ? complain : notify)([text, ...lines, ...warnings.slice(0, 5)].join("\n"));
  };
  return h("div", "stack", h("div", "columns three", histories(report), files(report), pasting(report)), question);
}

/** @returns {HTMLElement} */
function whereToGet() {
  const ways = [
    t(
      "微信：多选消息，用邮件发给自己；或用 WeFlow、留痕、chatlog 导出",
      "WeChat: select messages and mail them to yourself, or export with WeFlow, WeChatMsg or chatlog",
    ),
    t(
      "QQ：消息管理器 → 导出为文本，或 qq-chat-exporter",
      "QQ: export as text from the message manager, or use qq-chat-exporter",
    ),
    t("邮件：把已发送的邮件存成 .eml 或 .mbox", "Mail: save your sent mail as .eml or .mbox"),
    t(
      "笔记：Obsidian、Logseq 的文件，Notion、语雀、flomo 的导出",
      "Notes: Obsidian or Logseq files, or an export from Notion, 语雀 or flomo",
    ),
    t("WhatsApp：聊天 → 导出聊天记录", "WhatsApp: open a chat, then Export chat"),
  ];
  return h(
    "details",
    "",
    h("summary", "", t("怎么拿到这些文件", "How to get these files")),
    h(
      "ul",
      "stack",
      ways.map((it) => h("li", "", it)),
    ),
  );
}

/** @param {Report} report @returns {HTMLElement} */
function histories(report) {
  const place = h("div", "stack");
  const look = async () => {
    const found = (await call("histories/find")).map((history) => ({
      ...history,
      box: h("input", { type: "checkbox", checked: true }),
    }));
    if (found.length === 0)
      return notify(
        t("没有找到这些工具的聊天记录。可以改用文件或粘贴。", "None of their histories is here. Try files or pasting."),
      );
    const choices = found.map(({ title, root, files, bytes, box }) =>
      h(
        "label",
        "choice",
        box,
        h("span", "", title, h("small", "", `${several(files, "个文件", "file")} · ${size(bytes)} · ${root}`)),
      ),
    );
    const learn = () =>
      report(() => call("histories/learn", { hosts: found.filter(({ box }) => box.checked).map(({ host }) => host) }));
    const promise = t(
      "只读取、不改动，只学你亲手输入的话，不上传。",
      "They are only read. Only what you typed is learned, and nothing is uploaded.",
    );
    fill(
      place,
      choices,
      h("p", "dim", promise),
      row(button(t("从这些记录学习", "Learn from these"), learn, "primary")),
    );
  };
  fill(place, row(button(t("查找聊天记录", "Look for histories"), look, "primary")));
  return card(
    t("聊天记录", "Your AI chats"),
    t(
      "这台电脑上的 Claude Code、Codex、Gemini CLI 和 DeepSeek Harness。先列给你看，你同意才读。",
      "Claude Code, Codex, Gemini CLI and DeepSeek Harness on this computer. You see the list before any is read.",
    ),
    place,
  );
}

/** @param {Report} report @returns {HTMLElement} */
function files(report) {
  const encoding = encodings();
  const party = h("input", { type: "text" });
  const [voice, voiceField] = voiceName();
  const learn = async (/** @type {File[]} */ chosen) => {
    const [first, ...others] = chosen;
    if (!first) return;
    if (chosen.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
      throw new Error(
        t("一次最多 180 MB。更大的请用 liltloom learn。", "At most 180 MB at once. For more, use liltloom learn."),
      );
    }
    const source = others.length > 0 ? `${first.name} +${others.length}` : first.name;
    const options = {
      asVoice: given(voice),
      encoding: encoding.value,
      with: given(party),
    };
    const files = await Promise.all(chosen.map(upload));
    await report((me) => call("files/learn", { source, files, me, ...options }));
  };
  const zone = h(
    "div",
    "drop",
    t("把文件拖到这里", "Drop files here"),
    picker(t("选择文件", "Choose files"), { multiple: true }, learn),
  );
  zone.ondragover = () => zone.classList.add("over");
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    void attempt(zone, () => learn([...(event.dataTransfer?.files ?? [])]));
  };
  const options = h(
    "details",
    "",
    h("summary", "", t("选项", "Options")),
    row(
      voiceField,
      field(t("编码", "Encoding"), encoding),
      field(t("只要和这个人的对话", "Only conversations with"), party),
    ),
  );
  return card(
    t("文件", "Files"),
    t("微信、QQ 的聊天记录，发出的邮件，笔记和文章。", "Your chats, sent mail, notes and posts."),
    zone,
    whereToGet(),
    options,
  );
}

/** @param {Report} report @returns {HTMLElement} */
function pasting(report) {
  const text = h("textarea", { rows: 4, required: true, "aria-label": t("你写的文字", "Your writing") });
  const register = select({ "": t("自动判断", "Work it out"), ...registers() }, "", () => {});
  const [voice, voiceField] = voiceName();
  const learn = () =>
    report(async (me) => {
      // Each paste is a source of its own, so that it can be taken back alone.
      const numbers = (await call("sources/list")).map(({ name }) => Number(name.match(/^pasted (\d+)$/)?.[1] ?? 0));
      const taught = await call("files/learn", {
        me,
        source: `pasted ${Math.max(0, ...numbers) + 1}`,
        asVoice: given(voice),
        register: register.value || undefined,
        files: [await upload(new File([text.value], "pasted.txt"))],
      });
      if (taught.learned > 0) unsaved.delete("pasted");
      return taught;
    });
  return card(
    t("粘贴", "Paste"),
    t("你写的几段文字，或一段聊天记录。", "A few passages of yours, or a chat."),
    form(
      "stack",
      learn,
      kept("pasted", text),
      h(
        "div",
        "row fields",
        field(t("文体", "Register"), register),
        voiceField,
        submit(t("从这段文字学习", "Learn from this"), ""),
      ),
    ),
  );
}
