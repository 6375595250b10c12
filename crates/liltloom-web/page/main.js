// The frame: tabs, language and theme.

import { advanced } from "./advanced.js";
import { call, latest } from "./api.js";
import { check } from "./check.js";
import { companion } from "./companion.js";
import { context } from "./context.js";
import { button, card, notices, row } from "./controls.js";
import { data } from "./data.js";
import { fill, h } from "./dom.js";
import { judgment } from "./judgment.js";
import { memory } from "./memory.js";
import { overview } from "./overview.js";
import { preview } from "./preview.js";
import { rules } from "./rules.js";
import { language, messageOf, t } from "./words.js";

/** @import { Child, Tab } from "./types.js" */

/** @type {{ id: string, names: [string, string], draw: Tab }[]} */
const TABS = [
  { id: "overview", names: ["概览", "Overview"], draw: overview },
  { id: "rules", names: ["规则", "Rules"], draw: rules },
  { id: "preview", names: ["预览", "Preview"], draw: preview },
  { id: "check", names: ["检查", "Check"], draw: check },
  { id: "advanced", names: ["高阶", "Advanced"], draw: advanced },
  { id: "data", names: ["数据", "Data"], draw: data },
  { id: "memory", names: ["记忆", "Memory"], draw: memory },
  { id: "judgment", names: ["判断", "Judgment"], draw: judgment },
  { id: "context", names: ["上下文", "Context"], draw: context },
  { id: "companion", names: ["陪伴", "Companion"], draw: companion },
];

const LAYERS = ["memory", "judgment", "context", "companion"];

const root = document.documentElement;
const header = h("header", "top");
const panel = h("div", { id: "panel", role: "tabpanel", tabindex: -1 });

const current = () =>
  Math.max(
    0,
    TABS.findIndex(({ id }) => location.hash === `#${id}`),
  );

/** Takes the token out of the address, and so out of bookmarks and screenshots. @returns {void} */
function takeLaunch() {
  const launch = new URLSearchParams(location.hash.slice(1));
  if (!launch.has("token")) return;
  for (const [name, value] of launch) sessionStorage.setItem(name, value);
  history.replaceState(null, "", "/");
}

/** @param {Child} content @returns {void} */
function show(content) {
  fill(panel, content);
  panel.ariaBusy = null;
}

/** @param {unknown} error @returns {void} */
function fail(error) {
  const retry = row(button(t("重试", "Try again"), refresh));
  show(card(t("出了点问题", "Something is wrong"), "", h("p", { role: "alert" }, messageOf(error)), retry));
}

const reload = latest(async () => TABS[current()]?.draw(refresh), show, fail);

/** @returns {Promise<void>} */
function refresh() {
  panel.ariaBusy = "true";
  markLayers().catch(() => {});
  return reload();
}

/** A layer's tab stands back until the layer is on. @returns {Promise<void>} */
async function markLayers() {
  const on = /** @type {string[]} */ ((await call("status/read")).features);
  for (const id of LAYERS) document.getElementById(`tab-${id}`)?.classList.toggle("off", !on.includes(id));
}

/** @returns {HTMLElement} */
function tabList() {
  const tabs = TABS.map(({ id, names }, at) => {
    const isCurrent = at === current();
    const state = { "aria-selected": String(isCurrent), "aria-controls": "panel", tabindex: isCurrent ? 0 : -1 };
    return h(
      "button",
      {
        type: "button",
        id: `tab-${id}`,
        role: "tab",
        ...state,
        onclick: () => (isCurrent ? refresh() : location.assign(`#${id}`)),
      },
      t(...names),
    );
  });
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const at = tabs.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    tabs.at(to)?.focus();
    tabs.at(to)?.click();
  };
  return h("div", { role: "tablist", "aria-label": t("页面", "Sections"), onkeydown }, tabs);
}

/** @returns {Promise<void>} */
function draw() {
  takeLaunch();
  root.lang = t("zh-CN", "en");
  root.dataset.theme = sessionStorage.getItem("theme") ?? "";
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  const choose = (/** @type {string} */ name, /** @type {string} */ value) => () => {
    sessionStorage.setItem(name, value);
    return draw();
  };
  const switches = [
    button(t("English", "中文"), choose("lang", language() === "en" ? "zh" : "en"), "quiet"),
    button(isDark ? t("浅色", "Light") : t("深色", "Dark"), choose("theme", isDark ? "light" : "dark"), "quiet"),
  ];
  fill(header, h("h1", "", h("img", { src: "icon.svg", alt: "" }), t("语织", "Liltloom")), tabList(), row(switches));
  panel.setAttribute("aria-labelledby", `tab-${TABS[current()]?.id}`);
  fill(panel);
  return refresh();
}

root.classList.toggle("framed", window !== parent);
document.body.append(header, h("main", "", panel, notices));
addEventListener("hashchange", () => {
  fill(notices);
  void draw();
});
// Hooks and terminals change the store while the page is in the background.
const state = () => call("status/read").then(JSON.stringify, () => "");
addEventListener("blur", () => {
  const before = state();
  addEventListener("focus", async () => (await before) === (await state()) || refresh(), { once: true });
});
// The first click of a double click redraws what is under the pointer, and the second would land on that.
addEventListener(
  "click",
  (event) => {
    if (
      event.detail < 2 ||
      !(event.target instanceof Element) ||
      !event.target.closest("button, label, summary, a, input[type=checkbox]")
    )
      return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
// A file that is dropped beside its target must not take the page's place.
for (const name of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(name, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
void draw();
