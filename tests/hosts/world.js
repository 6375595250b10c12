// A temporary home with an emptied environment, in which the binary and the hosts run.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const TARGET = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");
export const BINARY = join(TARGET, process.env.LILTLOOM_PROFILE ?? "debug", "liltloom");
export const REQUEST = "按我的风格写一条通知";
export const RULE = "开头称呼写成 {{name}}，$(date) 和 %s 照抄";

export const HTML = `<img src=x onerror="alert(1)"><b>粗</b>`;

export const count = (text, part) => text.split(part).length - 1;
export const packets = (text) => count(text, RULE);

/** The first 35 differ. */
export function chatty(nth) {
  const place = ["门口", "楼下", "食堂", "车站", "书店", "球场", "河边"][nth % 7];
  return `其实明天去${place}拿${["钥匙", "雨伞", "快递", "外套", "水杯"][nth % 5]}就行啦～`;
}

export const SAMPLE = resolve(import.meta.dirname, "../../crates/liltloom-cli/samples/zh.txt");

/** Long enough for an excerpt. */
export function essay(nth) {
  return `第${nth}回到乡下去，门是虚掩着的；那把伞还搁在原处，主人却早已走了。我站了一会，也没有人来问；大约所谓故乡，本也不过如此罢。然而我终于将它拿到窗下去，揩了${nth}回；天色已经晚了，便又走回来，什么话也没有说，只在路上想起许多旧事。`;
}

export class World {
  #leaving = [];

  constructor(t) {
    this.home = realpathSync(mkdtempSync(join(tmpdir(), "liltloom-")));
    this.cwd = join(this.home, "work");
    this.env = { HOME: this.home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` };
    mkdirSync(this.cwd);
    t.after(async () => {
      const errors = [];
      for (const leave of this.#leaving.reverse()) await (async () => leave())().catch((error) => errors.push(error));
      rmSync(this.home, { recursive: true, maxRetries: 5 });
      if (errors.length > 0) throw errors[0];
    });
  }

  /** Runs before the home is removed. */
  onLeaving(leave) {
    this.#leaving.push(leave);
  }

  /** The mock stands as the proxy too, and hangs up on whatever a host would send elsewhere. */
  confine(model) {
    Object.assign(this.env, { HTTP_PROXY: model.url, HTTPS_PROXY: model.url, NO_PROXY: "127.0.0.1" });
  }

  write(name, content) {
    const path = join(this.home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
    return path;
  }

  liltloom(...args) {
    const options = { cwd: this.cwd, env: this.env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 };
    return JSON.parse(execFileSync(BINARY, ["--json", ...args], options));
  }

  rpc(op, params) {
    return JSON.parse(execFileSync(BINARY, ["rpc"], { env: this.env, input: JSON.stringify({ op, params }) }));
  }

  learn(texts, name = "messages.jsonl") {
    this.liltloom("learn", this.write(name, texts.map((text) => `${JSON.stringify({ text })}\n`).join("")));
  }

  learnSample(language = "zh") {
    this.learn(
      readFileSync(join(SAMPLE, `../${language}.txt`), "utf8")
        .trim()
        .split("\n"),
    );
  }

  addRules(length) {
    const rule = this.liltloom("add", "第0条：句子要短");
    const preferences = Array.from({ length }, (_, nth) => ({
      ...rule,
      id: `rule-${nth}`,
      featureKey: `own.${nth}`,
      statement: `第${nth}条：句子要短`,
    }));
    this.liltloom("import-replace", this.write("rules.json", { ...this.liltloom("export"), preferences }), "--yes");
  }

  get learned() {
    return this.liltloom("status").observedMessages;
  }
}
