// The page's language, and how it writes names, numbers and dates.

/** @import { Feature, Register } from "./types.js" */

/** @returns {"zh" | "en"} */
export const language = () => (sessionStorage.getItem("lang") === "en" ? "en" : "zh");

/** @param {string} zh @param {string} en @returns {string} */
export const t = (zh, en) => (language() === "en" ? en : zh);

/** @returns {Record<Register, string>} */
export const registers = () => ({
  default: t("整体", "Overall"),
  social: t("聊天", "Chat"),
  professional: t("工作", "Work"),
  technical: t("技术", "Technical"),
  longform: t("长文", "Long-form"),
  prompt: t("提示词", "Prompts"),
});

/** @returns {Record<Feature, string>} */
export const features = () => ({
  memory: t("记忆", "Memory"),
  judgment: t("判断", "Judgment"),
  context: t("上下文", "Context"),
  companion: t("陪伴", "Companion"),
  analysis: t("小模型分析", "Small-model analysis"),
  tags: t("回答里的标签", "Tags in answers"),
  extraction: t("自动提取", "Extraction"),
  relevance: t("相关性判断", "Relevance judge"),
  embedding: t("通道的向量", "Route embeddings"),
  backtest: t("回测", "Backtest"),
});

export const writings = { zh: "中文", en: "English" };

/** @param {number} value @returns {string} */
export const count = (value) => value.toLocaleString(language());

/** @param {number} value @param {string} zh @param {string} en In the singular. @returns {string} */
export const several = (value, zh, en) => `${count(value)} ${t(zh, value === 1 ? en : `${en}s`)}`;

/** @param {number} value @returns {string} */
export const messages = (value) => several(value, "条消息", "message");

/** @param {number} value @returns {string} */
export const figure = (value) =>
  value.toLocaleString(language(), value < 10 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 });

/** @param {number} share From 0 to 1. @returns {string} */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @param {(string | false | null | undefined)[]} parts @returns {string} */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {number} bytes @returns {string} */
export const size = (bytes) => (bytes < 1e6 ? `${figure(bytes / 1e3)} KB` : `${figure(bytes / 1e6)} MB`);

/** @param {string} time @returns {string} */
export const day = (time) => new Date(time).toLocaleDateString(language(), { dateStyle: "medium" });

/** @param {string} time @returns {string} */
export const moment = (time) => new Date(time).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

/** @param {unknown} error @returns {string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
