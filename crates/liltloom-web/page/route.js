// The model route with its ledger, and the analysis that uses it.

import { call } from "./api.js";
import { consent, featureOff } from "./consent.js";
import { button, card, confirming, field, form, notify, row, submit, tag } from "./controls.js";
import { h } from "./dom.js";
import { Fields, folded, given, grid, REQUIRED } from "./forms.js";
import { limits } from "./limits.js";
import { table } from "./lists.js";
import { textsOf, uploading } from "./uploads.js";
import { count, features, t } from "./words.js";
import { failedWork, report, works } from "./work.js";

/** @import { LedgerLine, Refresh, Route, RouteStatus, Upload } from "./types.js" */

/** @param {Refresh} refresh @returns {Promise<HTMLElement>} */
export async function route(refresh) {
  const status = await call("route/read");
  const title = t("模型通道", "Model route");
  const hint = t(
    "可选。分析、自动提取、相关性判断和回测经它调用模型，每一项都要你另行同意。",
    "Optional. Analysis, extraction, the relevance judge and backtests call a model through it, each with its own consent.",
  );
  if (!status.route) return card(title, hint, editor(status, refresh));
  const { model, url, provider } = status.route;
  const test = async () => {
    const { millis, dimensions } = await call("route/test").finally(refresh);
    const vectors = dimensions ? t(`向量有 ${dimensions} 维。`, ` Its vectors have ${dimensions} dimensions.`) : "";
    notify(t(`通道可用，${millis} 毫秒。`, `The route works, in ${millis} ms.`) + vectors);
  };
  const remove = confirming(
    t("移除", "Remove"),
    t("用到它的功能会随之关闭。", "All that uses it is turned off too."),
    () => set(null, status, refresh),
  );
  const paused = t(
    "分析连续失败，已暂停一小时；测试通过后立即恢复。",
    "Analysis keeps failing, and is paused for an hour, or until a test passes.",
  );
  return card(
    title,
    hint,
    h(
      "div",
      "banner good split",
      `${model} @ ${url ?? `DSH ${provider}`}`,
      row(button(t("测试", "Test"), test), remove),
    ),
    status.analysisPaused && h("p", "banner", paused),
    ledger(status.ledger),
    failedWork(status.failures, refresh),
    folded(t("更改通道", "Change the route"), editor(status, refresh)),
    folded(t("每日配额", "Daily quotas"), quotas(refresh)),
    folded(t("等待时间", "Time-outs"), await limits(["relevance-millis", "call-seconds"], refresh)),
  );
}

/** @param {Route | null} route @param {RouteStatus} before @param {Refresh} refresh @returns {Promise<void>} */
async function set(route, before, refresh) {
  const after = await call("route/set", { route });
  new Fields("route").discard();
  await refresh();
  const ended = after.ledger.filter(({ work, on }, at) => work !== "test" && !on && before.ledger[at]?.on);
  const names = ended.map(({ work }) => works()[work]).join(t("、", ", "));
  const done = route ? t("已保存。", "Saved.") : t("已移除。", "Removed.");
  notify(done + (names && t(`随之关闭：${names}。`, ` Turned off with the old route: ${names}.`)));
}

/** @param {RouteStatus} status @param {Refresh} refresh @returns {HTMLElement} */
function editor(status, refresh) {
  const fields = new Fields("route");
  const input = (/** @type {keyof Route} */ name, attributes = {}) =>
    fields.input(name, { value: status.route?.[name] ?? "", spellcheck: "false", ...attributes });
  const price = { type: "number", min: 0, step: "any" };
  const [url, model, key, provider, embedding, inputPrice, outputPrice] = [
    input("url", { placeholder: "deepseek, ollama, https://…" }),
    input("model", REQUIRED),
    input("keyVariable", { placeholder: "DEEPSEEK_API_KEY" }),
    input("provider"),
    input("embeddingModel"),
    input("inputPrice", price),
    input("outputPrice", price),
  ];
  const forms = { "": t("自动", "Work it out"), schema: "JSON Schema", object: t("任意 JSON 对象", "Any JSON object") };
  const structured = fields.select("structured", forms, status.route?.structured ?? "");
  const body = status.route?.extraBody;
  const extra = input("extraBody", { value: body ? JSON.stringify(body) : "", placeholder: '{"temperature": null}' });
  const save = () => {
    const route = {
      extraBody: extra.value.trim() ? JSON.parse(extra.value) : undefined,
      model: model.value,
      url: given(url),
      provider: given(provider),
      keyVariable: given(key),
      embeddingModel: given(embedding),
      structured: structured.value || undefined,
      inputPrice: inputPrice.value ? inputPrice.valueAsNumber : undefined,
      outputPrice: outputPrice.value ? outputPrice.valueAsNumber : undefined,
    };
    return set(route, status, refresh);
  };
  const promise = t(
    "只填变量的名字；密钥本身从不保存。",
    "Give only the variable's name. The key itself is never stored.",
  );
  return form(
    "stack",
    save,
    grid(
      field(t("地址（兼容 OpenAI）", "URL (OpenAI-compatible)"), url),
      field(t("模型", "Model"), model),
      field(t("存放密钥的环境变量", "The key's environment variable"), key),
    ),
    folded(
      t("更多设置", "More settings"),
      grid(
        field(t("DSH 的 provider（代替地址）", "DSH provider, for no URL"), provider),
        field(t("向量模型", "Embedding model"), embedding),
        field(t("结构化输出", "Structured output"), structured),
        field(t("附加的请求字段（JSON）", "Extra request fields (JSON)"), extra),
        field(t("百万输入 token 的价格", "Price of 1M tokens in"), inputPrice),
        field(t("百万输出 token 的价格", "Price of 1M tokens out"), outputPrice),
      ),
    ),
    h("div", "split", submit(t("保存通道", "Save route")), h("small", "", promise)),
  );
}

/** @param {LedgerLine[]} lines @returns {HTMLElement} */
function ledger(lines) {
  const of = (/** @type {number} */ used, /** @type {number} */ most) => [
    count(used),
    h("small", "", ` / ${count(most)}`),
  ];
  const rows = lines.map((line) => [
    [works()[line.work], " ", !line.on && tag(t("未开启", "Off"))],
    of(line.calls, line.maxCalls),
    of(line.inputTokens, line.maxInputTokens),
    of(line.outputTokens, line.maxOutputTokens),
    line.cost?.toFixed(4) ?? h("small", "", t("未知", "unknown")),
  ]);
  const headings = [
    t("今天", "Today"),
    t("调用", "Calls"),
    t("输入 token", "Tokens in"),
    t("输出 token", "Tokens out"),
    t("费用", "Cost"),
  ];
  return table(t("今天的用量", "Today's ledger"), headings, rows);
}

/** @param {Refresh} refresh @returns {HTMLElement} */
function quotas(refresh) {
  const fields = new Fields("quota");
  const work = fields.select("work", works(), "analysis");
  const amounts = Object.entries({
    calls: t("调用次数", "Most calls"),
    inputTokens: t("输入 token 上限", "Most tokens in"),
    outputTokens: t("输出 token 上限", "Most tokens out"),
  }).map(([name, label]) => ({
    name,
    label,
    input: fields.input(name, { type: "number", min: 0, placeholder: t("不变", "As it is") }),
  }));
  const save = async () => {
    const typed = amounts.filter(({ input }) => input.value).map(({ name, input }) => [name, input.valueAsNumber]);
    await call("route/quota", { work: work.value, ...Object.fromEntries(typed) });
    fields.discard();
    await refresh();
    notify(t("已保存。", "Saved."));
  };
  return form(
    "stack",
    save,
    grid(
      field(t("用途", "For"), work),
      amounts.map(({ label, input }) => field(label, input)),
    ),
    row(submit(t("保存每日配额", "Save daily quota"), "")),
  );
}

/** @param {boolean} on @param {Refresh} refresh @returns {Promise<HTMLElement>} */
export async function analysis(on, refresh) {
  const run = async (/** @type {Upload[]} */ files) => {
    const messages = (await textsOf(files)).map((text) => ({ text, document: true }));
    report([await call("analysis/run", { messages }).finally(refresh)]);
  };
  return card(
    features().analysis,
    t("让模型提出计数看不出的规则，由你确认。", "A model proposes rules that counting cannot see, for you to confirm."),
    on
      ? [
          uploading(t("分析这些文件", "Analyse these files"), true, run),
          featureOff("analysis", t("撤回它提议的规则？", "Withdraw the rules that it proposed?"), refresh),
        ]
      : await consent("analysis", refresh),
  );
}
