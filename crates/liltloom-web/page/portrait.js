// The voice in pictures. Each has its figures in text beside it, or in its label.

import { call, latest } from "./api.js";
import { card, complain, nothing, row, tag } from "./controls.js";
import { fill, h } from "./dom.js";
import { events } from "./journal.js";
import { count, figure, messages, registers, several, t, writings } from "./words.js";

/** @import { Band, Child, DrawPortrait, Measure, Overview, Picture, Sign, Spread } from "./types.js" */

/** Ratios beyond this are drawn alike. */
const FAR = 10;

/** @param {Overview} status @returns {Promise<Child>} */
export async function portrait(status) {
  const place = h("div", "portrait");
  const filter = { layer: "style", kind: "rule", limit: 3, text: true };
  const [first, log] = await Promise.all([call("portrait/draw"), call("journal/log", { filter })]);
  /** @type {DrawPortrait} */
  let wanted = {};
  const choose = (/** @type {DrawPortrait} */ subject) => {
    wanted = subject;
    return reload();
  };
  const show = (/** @type {Picture} */ picture) =>
    fill(
      place,
      cloth(picture, status, choose),
      h("div", "columns", traits(picture), rhythm(picture), marks(picture), words(picture)),
      lately(picture, events(log.events)),
    );
  const reload = latest(() => call("portrait/draw", wanted), show, complain);
  show(first);
  return place;
}

/** @param {Picture} picture @param {Overview} status @param {(subject: DrawPortrait) => unknown} choose @returns {HTMLElement} */
function cloth(picture, status, choose) {
  const isBilingual = new Set(picture.available.map(({ writing }) => writing)).size > 1;
  const subjects = picture.available
    .toSorted((a, b) => b.writing.localeCompare(a.writing))
    .map(({ register, writing, messages }) => {
      const pressed = String(register === picture.register && writing === picture.writing);
      const name = registers()[register] + (isBilingual ? ` · ${writings[writing]}` : "");
      return h(
        "button",
        { type: "button", class: "chip", "aria-pressed": pressed, onclick: () => choose({ register, writing }) },
        name,
        h("small", "", count(messages)),
      );
    });
  const basis = [
    messages(picture.messages),
    several(picture.characters, "字", "character"),
    several(status.preferenceCount, "条规则", "rule"),
  ];
  const needed = picture.messagesNeeded;
  const [, sentences] = picture.rhythm;
  return h(
    "section",
    "card cloth",
    h(
      "div",
      "stack",
      row(
        h("h2", "", t("你的文字画像", "Your voice")),
        status.settings.observationState === "learning"
          ? tag(t("学习中", "Learning"), "own")
          : tag(t("学习已暂停", "Paused"), "warn"),
      ),
      h(
        "p",
        "dim",
        basis.join(" · "),
        needed > 0 &&
          h(
            "span",
            "line",
            t(`再学大约 ${needed} 条，画像会更可靠。`, `About ${needed} more will make it dependable.`),
          ),
      ),
      row(subjects),
    ),
    sentences &&
      h(
        "figure",
        "",
        h(
          "div",
          "weaves",
          weave(sentences.bands, "share", t("你", "You")),
          weave(sentences.bands, "usual", t("常人", "Others")),
        ),
        h(
          "figcaption",
          "dim",
          t(
            "一根线是一句话，长短按真实比例织成。",
            "Each thread is a sentence, at the lengths that are really written.",
          ),
        ),
      ),
  );
}

/** @param {Band[]} bands @param {"share" | "usual"} whose @param {string} name @returns {HTMLElement} */
function weave(bands, whose, name) {
  const threads = Array.from({ length: 160 }, (_, nth) => {
    // Steps of the golden ratio visit every quantile evenly, in no visible order.
    let left = (0.4 + nth * 0.618034) % 1;
    const at = bands.findIndex((band) => {
      left -= band[whose];
      return left < 0;
    });
    const { from = 1, [whose]: share = 1 } = bands.at(at) ?? {};
    const to = bands[at + 1]?.from ?? from;
    return h("i", { "--length": Math.max(1, to + ((to - from) * Math.min(left, 0)) / (share || 1)) });
  });
  return h("div", whose, h("small", "", name), h("div", { class: "weave", "aria-hidden": "true" }, threads));
}

/** @param {Measure} measure @returns {string} */
export function compared({ rate, usual, unit }) {
  const [sign, per] = unit === "%" ? ["%", ""] : ["", ` · ${unit}`];
  return t(
    `你 ${figure(rate)}${sign}，常人 ${figure(usual)}${sign}${per}`,
    `You ${figure(rate)}${sign}, others ${figure(usual)}${sign}${per}`,
  );
}

/** @param {Measure} measure @returns {string} */
function times({ rate, usual, never }) {
  if (rate === 0) return never ? t("从不", "never") : t("近来没有", "not lately");
  return rate >= FAR * usual ? `×${FAR}+` : `×${figure(rate / usual)}`;
}

/** From -1, far less than usual, to 1. @param {Measure} measure @returns {number} */
const lean = ({ rate, usual }) => Math.max(-1, Math.min(1, Math.log(rate / usual) / Math.log(FAR) || 0));

/** @param {Picture} picture @returns {HTMLElement} */
function traits({ traits }) {
  const bar = (/** @type {Measure} */ measure) =>
    h(
      "li",
      lean(measure) < 0 ? "less" : "more",
      h("span", "", measure.what, h("small", "", compared(measure))),
      h("span", "track", h("i", { "--reach": Math.abs(lean(measure)) })),
      h("b", "", times(measure)),
    );
  const list =
    traits.length > 0
      ? h("ul", "traits", traits.map(bar))
      : nothing(t("还没有明显与众不同的地方。", "Nothing stands out yet."));
  return card(
    t("与众不同之处", "What sets you apart"),
    t("和常人比：向右更多，向左更少。", "Against other people: more to the right, less to the left."),
    list,
  );
}

/** @param {Picture} picture @returns {HTMLElement} */
function rhythm({ rhythm }) {
  const bands = rhythm.flatMap((spread) => spread.bands.filter(({ share, usual }) => Math.max(share, usual) > 0.02));
  const longest = Math.max(...bands.map(({ from }) => from));
  const chart = (/** @type {Spread} */ { median, bands }) => {
    const shown = bands.filter(({ from }) => from <= longest);
    const top = Math.max(...shown.flatMap(({ share, usual }) => [share, usual]));
    const label = shown.map(({ from, share }) => `${from}+: ${Math.round(share * 100)}%`).join(", ");
    const columns = shown.map(({ from, share, usual }) =>
      h(
        "span",
        { title: `${from}+: ${Math.round(share * 100)}% / ${Math.round(usual * 100)}%` },
        h("i", { class: "share", "--height": share / top }),
        h("i", { class: "usual", "--height": usual / top }),
        h("small", "", String(from)),
      ),
    );
    const unit = median.unit.split(/[（ ]/)[0];
    const caption = h(
      "figcaption",
      "",
      median.what,
      h(
        "span",
        "",
        h("b", "", `${figure(median.rate)} ${unit}`),
        h("small", "", t(`常人 ${figure(median.usual)}`, `others ${figure(median.usual)}`)),
      ),
    );
    return h("figure", "spread", caption, h("div", { role: "img", "aria-label": label }, columns));
  };
  return card(
    t("节奏", "Rhythm"),
    t("各种长度的占比和中位数。蓝色是你，灰色是常人。", "Lengths, and their median. You are blue, and others grey."),
    rhythm.map(chart),
  );
}

/** @param {Picture} picture @returns {HTMLElement} */
function marks({ marks, writing }) {
  const tile = (/** @type {Sign} */ { text, measure }) =>
    h(
      "li",
      { class: measure.rate === 0 ? "never" : lean(measure) > 0.15 ? "often" : "", title: compared(measure) },
      h("span", { "aria-hidden": "true", lang: writing }, text),
      h("small", "", measure.what),
      h("b", "", times(measure)),
    );
  return card(
    t("标点", "Punctuation"),
    t("你用得是常人的几倍。", "How many times as often as other people."),
    h("ul", "marks", marks.map(tile)),
  );
}

/** @param {Picture} picture @returns {HTMLElement} */
function words({ words, writing }) {
  const word = (/** @type {Sign} */ { text, measure }, /** @type {number} */ rank) =>
    h("li", { "--weight": 0.88 ** rank, title: compared(measure) }, text, h("small", "", times(measure)));
  // The largest go to the middle.
  const items = words.map(word);
  const cloud = [items.filter((_, rank) => rank % 2).reverse(), items.filter((_, rank) => rank % 2 === 0)];
  return card(
    t("爱用的词", "Favourite words"),
    t("既常用、又比别人用得多的词。", "Those you use often, and more than others do."),
    words.length > 0
      ? h("ul", { class: "words", lang: writing }, cloud)
      : nothing(t("还看不出来。", "It is too early to tell.")),
  );
}

/** @param {Picture} picture @param {Child} changes @returns {HTMLElement} */
function lately({ shifts, recentMessages }, changes) {
  const shift = (/** @type {Measure} */ { what, rate, usual, unit }) =>
    h(
      "li",
      rate > usual ? "more" : "less",
      h("b", "", rate > usual ? t("↑ 多了", "↑ up") : t("↓ 少了", "↓ down")),
      h("span", "", what),
      h("small", "", `${figure(usual)} → ${figure(rate)} ${unit}`),
    );
  const steady =
    recentMessages > 0
      ? t("最近的写法和以前一样。", "You write as you did before.")
      : t("消息再多一些，就能比较前后的写法。", "With more messages, the newest can be compared with the rest.");
  const hint =
    recentMessages > 0
      ? t(
          `最近 ${count(recentMessages)} 条消息和更早的相比，以及最新的规则变动。`,
          `The newest ${messages(recentMessages)} against the rest, and the latest changes to rules.`,
        )
      : "";
  return card(
    t("最近的变化", "What changed lately"),
    hint,
    h("div", "columns", shifts.length > 0 ? h("ul", "shifts", shifts.map(shift)) : nothing(steady), changes),
  );
}
