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
  fill(element, children);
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
  const hadFocus = element !== document.activeElement && element.contains(document.activeElement);
  const place = hadFocus ? [...element.querySelectorAll(CONTROLS)].indexOf(document.activeElement ?? element) : -1;
  element.replaceChildren(...flat(children));
  // A keyboard user goes on from where they were.
  if (place >= 0) {
    const controls = element.querySelectorAll(CONTROLS);
    const next = controls[Math.min(place, controls.length - 1)] ?? element.closest("[tabindex]");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

const CONTROLS = "button, input, select, textarea, summary";

/** @param {Child} child @returns {(Node | string)[]} */
const flat = (child) => (Array.isArray(child) ? child.flatMap(flat) : child ? [child] : []);
