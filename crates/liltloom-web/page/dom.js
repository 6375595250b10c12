// Building elements. A string only ever becomes a text node, and the page's policy forbids parsing HTML.

/** @import { Child } from "./types.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} [attributes] A string is the class.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...flat(children));
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value === false || value === undefined || (name === "class" && !value)) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (typeof value === "function" || name === "value") Reflect.set(element, name, value);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/** @param {Element} element @param {Child[]} children @returns {void} */
export function fill(element, ...children) {
  const before = [...element.querySelectorAll(CONTROLS)];
  const focused = before.find((control) => control === document.activeElement);
  element.replaceChildren(...flat(children));
  if (!focused) return;
  // A keyboard user goes on from the same control, or the one in its place, or the start of its surroundings.
  const after = [...element.querySelectorAll(CONTROLS)];
  const isAlike = (/** @type {Element} */ control) => nameOf(control) === nameOf(focused);
  const same = after.filter(isAlike)[before.filter(isAlike).indexOf(focused)];
  const near = after.length === before.length ? after[before.indexOf(focused)] : after.length <= FEW && after[0];
  const next = same || near || element.closest("[tabindex]");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @param {Element} control @returns {string} */
const nameOf = (control) => control.tagName + (control.closest("label, .field") ?? control).textContent;

const FEW = 6;
const CONTROLS = "button, input, select, textarea, summary";

/** @param {Child} child @returns {(Node | string)[]} */
const flat = (child) => (Array.isArray(child) ? child.flatMap(flat) : child ? [child] : []);
