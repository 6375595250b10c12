// The parts that every tab is made of.

import { fill, h } from "./dom.js";
import { messageOf, t } from "./words.js";

/** @import { Child } from "./types.js" */

export const notices = h("div", { class: "notices", role: "status" });

/** @param {string} text @returns {void} */
export function notify(text) {
  const notice = h("p", "notice", text);
  fill(notices, notice);
  setTimeout(() => notice.remove(), 6000);
}

/** It stays until it is dismissed, or the next notice comes. @param {unknown} error @returns {void} */
export function complain(error) {
  fill(
    notices,
    h(
      "p",
      "notice bad",
      messageOf(error),
      button(t("知道了", "Dismiss"), () => fill(notices), "quiet"),
    ),
  );
}

/** @param {HTMLElement} control @param {() => unknown} act @returns {Promise<boolean>} Whether it was done. */
export async function attempt(control, act) {
  if (control.ariaBusy) return false;
  control.ariaBusy = "true";
  notices.querySelector(".bad")?.remove();
  try {
    await act();
    return true;
  } catch (error) {
    complain(error);
    return false;
  } finally {
    control.ariaBusy = null;
  }
}

/** @param {string} label @param {() => unknown} act @param {string} [kind] @returns {HTMLButtonElement} */
export function button(label, act, kind) {
  const element = h("button", { type: "button", class: kind }, label);
  element.onclick = () => attempt(element, act);
  return element;
}

/** @param {string} kind @param {() => unknown} submit @param {Child[]} children @returns {HTMLFormElement} */
export function form(kind, submit, ...children) {
  const element = h("form", kind, children);
  element.onsubmit = (event) => {
    event.preventDefault();
    void attempt(element, submit);
  };
  return element;
}

/** @param {string} label @param {string} [kind] @returns {HTMLButtonElement} */
export const submit = (label, kind = "primary") => h("button", { type: "submit", class: kind }, label);

/** A button that asks in its own place first.
 * @param {string} label @param {string} question @param {() => unknown} act @returns {HTMLElement} */
export function confirming(label, question, act) {
  const place = h("span", "confirming");
  const rest = () => fill(place, button(label, ask, "quiet danger"));
  const ask = () => {
    const cancel = button(t("取消", "Cancel"), rest);
    const yes = button(t(`确认${label}`, `Yes, ${label.toLowerCase()}`), act, "primary danger");
    fill(place, h("span", { role: "alert" }, question), yes, cancel);
    cancel.focus();
  };
  place.onkeydown = (event) => event.key === "Escape" && rest();
  rest();
  return place;
}

/** @param {string} label @param {HTMLElement} control @returns {HTMLElement} */
export function field(label, control) {
  control.id = crypto.randomUUID();
  return h("div", "field", h("label", { for: control.id }, label), control);
}

/**
 * @template {string} Value
 * @param {Partial<Record<Value, string>>} labels
 * @param {NoInfer<Value>} value
 * @param {(value: Value) => unknown} change
 * @returns {HTMLSelectElement}
 */
export function select(labels, value, change) {
  const options = Object.entries(labels).map(([value, label]) => h("option", { value }, String(label)));
  const element = h("select", { value }, options);
  element.onchange = () => change(/** @type {Value} */ (element.value));
  return element;
}

/** It springs back if the change is refused.
 * @param {string} label @param {string} hint @param {boolean} checked @param {(on: boolean) => unknown} change
 * @returns {HTMLElement} */
export function toggle(label, hint, checked, change) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.onchange = async () => {
    const wanted = input.checked;
    if (!(await attempt(input, () => change(wanted)))) input.checked = !wanted;
  };
  return h("label", "toggle", h("span", "", label, h("small", "", hint)), input);
}

/** @param {string} title @param {string} hint @param {Child[]} children @returns {HTMLElement} */
export const card = (title, hint, ...children) =>
  h("section", "card", h("header", "", h("h2", "", title), hint && h("p", "dim", hint)), children);

/** @param {Child[]} children @returns {HTMLElement} */
export const row = (...children) => h("div", "row", children);

/** @param {string} text @param {string} [kind] @returns {HTMLElement} */
export const tag = (text, kind = "") => h("span", `tag ${kind}`, text);

/** @param {string} text @returns {HTMLElement} */
export const nothing = (text) => h("p", "nothing", text);

/** In the place of what could not be shown. @param {unknown} error @returns {HTMLElement} */
export const failure = (error) => h("p", { class: "banner", role: "alert" }, messageOf(error));

/** A button that opens the system's file dialog.
 * @param {string} label @param {Record<string, unknown>} attributes @param {(files: File[]) => unknown} take
 * @returns {HTMLElement} */
export function picker(label, attributes, take) {
  const input = h("input", { type: "file", class: "unseen", ...attributes });
  const element = h("label", "button", label, input);
  input.onchange = async () => {
    await attempt(element, () => take([...(input.files ?? [])]));
    input.value = "";
  };
  return element;
}
