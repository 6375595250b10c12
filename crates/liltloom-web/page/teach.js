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
/** @typedef {(taught: Taught) => Promise<void>} Report */

/** @param {() => Promise<void>} refresh @returns {HTMLElement} */
export function teach(refresh) {
  /** @type {Report} */
  const report = async ({ read, learned, skipped, warnings }) => {
    const reasons = skipped.map(({ reason, count }) => `${reason} ${count}`).join(t("、", ", "));
    const tally = t(
      `读到 ${count(read)} 条，学了 ${count(learned)} 条。`,
      `Read ${count(read)}, and learned from ${count(learned)}.`,
    );
    const text = tally + (reasons && t(`略过：${reasons}。`, ` Skipped: ${reasons}.`));
    if (learned > 0) await refresh();
    (warnings.length > 0 ? complain : notify)([text, ...warnings.slice(0, 5)].join("\n"));
  };
  return h("div", "columns three", histories(report), files(report), pasting(report));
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
      call("histories/learn", { hosts: found.filter(({ box }) => box.checked).map(({ host }) => host) }).then(report);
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
  const telegram = h("input", { type: "text" });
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
      telegramUser: telegram.value.trim() || undefined,
    };
    await report(await call("files/learn", { source, files: await Promise.all(chosen.map(upload)), ...options }));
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
      field(t("你的 Telegram 用户 id", "Your Telegram user id"), telegram),
    ),
  );
  return card(
    t("文件", "Files"),
    t(
      "文本、Markdown、Word，或 ChatGPT、Claude 等的导出。",
      "Text, Markdown, Word, or an export from ChatGPT, Claude and others.",
    ),
    zone,
    options,
  );
}

/** @param {Report} report @returns {HTMLElement} */
function pasting(report) {
  const text = h("textarea", { rows: 4, required: true, "aria-label": t("你写的文字", "Your writing") });
  const register = select({ "": t("自动判断", "Work it out"), ...registers() }, "", () => {});
  const [voice, voiceField] = voiceName();
  const learn = async () => {
    const taught = await call("files/learn", {
      source: "pasted",
      asVoice: given(voice),
      register: register.value || undefined,
      files: [await upload(new File([text.value], "pasted.txt"))],
    });
    if (taught.learned > 0) unsaved.delete("pasted");
    await report(taught);
  };
  return card(
    t("粘贴", "Paste"),
    t("只贴你自己写的，各条之间空一行。", "Only your own words, with an empty line between messages."),
    form(
      "stack",
      learn,
      kept("pasted", text),
      h(
        "div",
        "row fields",
        field(t("语域", "Register"), register),
        voiceField,
        submit(t("从这段文字学习", "Learn from this"), ""),
      ),
    ),
  );
}
