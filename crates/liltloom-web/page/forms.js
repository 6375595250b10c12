// The fields of one form, which keep what is typed in them until it is saved.

import { select } from "./controls.js";
import { h } from "./dom.js";
import { kept, unsaved } from "./unsaved.js";
import { t } from "./words.js";

/** @import { Child } from "./types.js" */

export class Fields {
  /** @param {string} key Names the form. @param {unknown} [basis] The stored thing as it is now. */
  constructor(key, basis) {
    this.prefix = `${key}\n`;
    this.basis = basis;
  }

  /** @param {string} name @param {Record<string, unknown>} [attributes] @returns {HTMLInputElement} */
  input(name, attributes) {
    return kept(this.prefix + name, h("input", { type: "text", autocomplete: "off", ...attributes }), this.basis);
  }

  /** The store reads a date as people say it. @param {string} name @param {string | null} [time] @returns {HTMLInputElement} */
  date(name, time) {
    const value = time ? new Date(time).toLocaleDateString("sv") : "";
    return this.input(name, { value, placeholder: t("如 下周五、3月5日", "Such as next Friday, or March 5") });
  }

  /** @param {string} name @param {Record<string, unknown>} [attributes] @returns {HTMLTextAreaElement} */
  area(name, attributes) {
    return kept(this.prefix + name, h("textarea", { rows: 2, ...attributes }), this.basis);
  }

  /** @template {string} Value
   * @param {string} name @param {Partial<Record<Value, string>>} labels @param {NoInfer<Value>} value
   * @returns {HTMLSelectElement & { value: Value }} */
  select(name, labels, value) {
    const element = kept(
      this.prefix + name,
      select(labels, value, () => {}),
      this.basis,
    );
    return /** @type {HTMLSelectElement & { value: Value }} */ (element);
  }

  /** A field that was left alone is not sent, so that a change made elsewhere stays.
   * @template T @param {string} name @param {T} value @returns {T | undefined} */
  ifTyped(name, value) {
    return unsaved.has(this.prefix + name) ? value : undefined;
  }

  get typed() {
    return [...unsaved].filter(([key]) => key.startsWith(this.prefix));
  }

  /** @returns {void} */
  discard() {
    for (const [key] of this.typed) unsaved.delete(key);
  }
}

export const REQUIRED = { required: true, pattern: ".*\\S.*" };

/** @param {{ value: string }} field @returns {string | undefined} */
export const given = ({ value }) => value.trim() || undefined;

/** @param {{ value: string }} field @returns {string[]} */
export const linesOf = ({ value }) =>
  value
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

/** The page has no folder of its own for a path to be relative to. @param {string} path @returns {void} */
export function checkFullPath(path) {
  if (!/^["']?([/\\~*]|[a-z]:)/i.test(path))
    throw new Error(t(`${path} 不是完整的路径。`, `${path} is not a full path.`));
}

/** @param {Child[]} fields @returns {HTMLElement} */
export const grid = (...fields) => h("div", "grid", fields);

/** @type {Set<string>} */
const opened = new Set();

/** It stays open when its tab is redrawn. @param {string} summary @param {Child[]} children @returns {HTMLElement} */
export function folded(summary, ...children) {
  const element = h("details", { open: opened.has(summary) }, h("summary", "", summary), h("div", "stack", children));
  element.ontoggle = () => (element.open ? opened.add(summary) : opened.delete(summary));
  return element;
}
