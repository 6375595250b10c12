// The terminal hosts themselves. They are large and change weekly, so they run only
// when LILTLOOM_HOSTS names the folder that holds their programs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";

import { Model } from "./model.js";
import { Terminal } from "./terminal.js";
import { chatty, count, packets, REQUEST, RULE, World } from "./world.js";

const FOLDER = process.env.LILTLOOM_HOSTS;
const skip = !FOLDER && "LILTLOOM_HOSTS is not set";

const HOSTS = {
  "claude-code": {
    program: "claude",
    tool: "mcp__liltloom__memory",
    resume: ["--continue"],
    fork: ["--continue", "--fork-session"],
    compact: "/compact",
    compacted: /Compacted/,
    prepare(world, url) {
      const quiet = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_TELEMETRY: "1", DISABLE_AUTOUPDATER: "1" };
      Object.assign(world.env, quiet, { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: "dummy" });
      const projects = { [world.cwd]: { hasTrustDialogAccepted: true } };
      world.write(".claude.json", { hasCompletedOnboarding: true, projects });
      // Its automatic mode asks a server about each tool call.
      world.write(".claude/settings.json", { permissions: { defaultMode: "default" } });
    },
    ready: (terminal) => terminal.shows(/❯/),
  },
  codex: {
    program: "codex",
    tool: "memory",
    namespace: "mcp__liltloom",
    resume: ["resume", "--last"],
    fork: ["fork", "--last"],
    compact: "/compact",
    compacted: /compacted/i,
    prepare(world, url) {
      world.env.MOCK_KEY = "dummy";
      const lines = [
        `model = "mock"`,
        `model_provider = "mock"`,
        `model_providers.mock = { name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY" }`,
        "check_for_update_on_startup = false",
        "analytics.enabled = false",
        "feedback.enabled = false",
        "features.plugins = false",
        "features.daemon_auto_start = false",
        "features.daemon_updates = false",
        `projects."${world.cwd}".trust_level = "trusted"`,
      ];
      world.write(".codex/config.toml", lines.join("\n"));
    },
    async ready(terminal) {
      await terminal.shows(/Trust all/);
      await terminal.press("Down");
      await terminal.press("Enter");
    },
  },
  gemini: {
    program: "gemini",
    tool: "mcp_liltloom_memory",
    resume: ["--resume", "latest"],
    compact: "/compress",
    compacted: /history compressed/,
    prepare(world, url) {
      Object.assign(world.env, { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy" });
      world.write(".gemini/trustedFolders.json", { [world.cwd]: "TRUST_FOLDER" });
      world.write(".gemini/settings.json", {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        model: { name: "gemini-2.5-flash" },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
        telemetry: { enabled: false },
      });
    },
    ready: (terminal) => terminal.shows(/Type your message/),
  },
  qwen: {
    program: "qwen",
    tool: "mcp__liltloom__memory",
    prepare(world, url) {
      Object.assign(world.env, { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: "dummy", OPENAI_MODEL: "mock" });
      world.write(".qwen/settings.json", {
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        security: { auth: { selectedType: "openai" } },
        telemetry: { enabled: false },
      });
    },
    ready: (terminal) => terminal.shows(/Type your message/),
  },
  kimi: {
    program: "kimi",
    tool: "mcp__liltloom__memory",
    prepare(world, url) {
      const model = { KIMI_MODEL_NAME: "mock", KIMI_MODEL_PROVIDER_TYPE: "openai", KIMI_MODEL_API_KEY: "dummy" };
      Object.assign(world.env, model, { KIMI_MODEL_BASE_URL: `${url}/v1`, KIMI_DISABLE_TELEMETRY: "1" });
    },
    async ready(terminal) {
      await terminal.shows(/Trust this folder/);
      await terminal.press("Enter");
      await terminal.shows(/mock/);
    },
  },
};

/** The request of the turn itself: one for a title has no tools. */
async function requestFor(terminal, model, text) {
  const sent = () => model.requests.find((it) => it.tools?.length && JSON.stringify(it).includes(text));
  await terminal.enter(text);
  await terminal.until(sent);
  return JSON.stringify(sent());
}

for (const [name, host] of Object.entries(HOSTS)) {
  test(`after install alone, ${name} learns, gives a packet, runs a tool and shows a receipt`, { skip }, async (t) => {
    const [world, model] = [new World(t), await Model.start(t)];
    world.confine(model);
    host.prepare(world, model.url);
    world.liltloom("add", RULE);
    world.liltloom("memory", "on", "--yes");
    world.liltloom("install", name, "--yes");
    const terminal = new Terminal(world, [join(FOLDER, host.program)]);
    await host.ready(terminal);
    const say = (text) => requestFor(terminal, model, text);

    assert.equal(packets(await say(chatty(0))), 0);
    await terminal.until(() => world.learned === 1);
    assert.equal(packets(await say(REQUEST)), 1);

    const [quote, text] = ["往后发版都挑周四，你心里有个数", "发版定在周四"];
    const notes = () => JSON.stringify(world.liltloom("memory", "list"));
    model.isScripted = (request) => request.tools?.length && JSON.stringify(request).includes(quote);
    model.willCall(host.tool, { action: "add", text, quote }, host.namespace);
    await say(quote);
    // The host asks before it runs a tool, and offers yes first.
    await terminal.until(() => notes().includes(text) || /\b(Yes|Allow|Approve)\b/.test(terminal.screen));
    if (!notes().includes(text)) await terminal.press("Enter");
    await terminal.until(() => notes().includes(text));
    // Some show a receipt only with the next prompt.
    await say(chatty(1));
    await terminal.shows(new RegExp(`语织.*${text}`));
  });
}

test("claude-code learns through its VS Code entry point, and not from a script", { skip }, async (t) => {
  const [world, model] = [new World(t), await Model.start(t)];
  world.confine(model);
  HOSTS["claude-code"].prepare(world, model.url);
  world.liltloom("add", RULE);
  world.liltloom("install", "claude-code", "--yes");
  const send = async (entryPoint, content) => {
    const args = ["--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json"];
    const env = { ...world.env, CLAUDE_CODE_ENTRYPOINT: entryPoint };
    const child = spawn(join(FOLDER, "claude"), args, { cwd: world.cwd, env, stdio: ["pipe", "ignore", "inherit"] });
    child.stdin.end(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
    await once(child, "close");
  };
  await send("sdk-cli", chatty(0));
  assert.equal(world.learned, 0);
  await send("claude-vscode", chatty(1));
  assert.equal(world.learned, 1);
  await send("claude-vscode", REQUEST);
  assert.ok(model.bodies.some((body) => packets(body) === 1));
});

for (const [name, host] of Object.entries(HOSTS).filter(([, host]) => host.resume)) {
  test(`${name} learns quietly, and holds a packet as long as the user allows`, { skip }, async (t) => {
    const [world, model] = [new World(t), await Model.start(t)];
    world.confine(model);
    host.prepare(world, model.url);
    world.liltloom("add", RULE);
    world.liltloom("install", name, "--yes");
    let terminal = new Terminal(world, [join(FOLDER, host.program)]);
    await host.ready(terminal);
    const say = (text) => requestFor(terminal, model, text);

    assert.doesNotMatch(await say(chatty(0)), /liltloom-(style|notice)/);
    await terminal.until(() => world.learned === 1);
    assert.equal(packets(await say(REQUEST)), 1);
    assert.equal(packets(await say(chatty(1))), 1);

    world.liltloom("pause");
    await say(chatty(2));
    world.liltloom("use", "session");
    assert.equal(packets(await say(chatty(3))), 2);
    assert.equal(packets(await say(chatty(4))), 2);
    world.liltloom("resume");
    const learned = world.learned;

    const reopen = async (args) => {
      await terminal.close();
      terminal = new Terminal(world, [join(FOLDER, host.program), ...args]);
      await terminal.shows(/好的。/);
    };
    await reopen(host.resume);
    assert.equal(packets(await say(chatty(5))), 2);
    await terminal.enter(host.compact);
    await terminal.shows(host.compacted);
    const compacted = await say(chatty(6));
    assert.ok(!compacted.includes("只用于本次回复") && packets(compacted) > 0, compacted);
    world.liltloom("off");
    assert.equal(count(await say(chatty(7)), "/liltloom-notice"), 1);

    // Compacting, resuming and forking all copy old messages, those of the pause among them.
    world.liltloom("pause");
    await say(chatty(8));
    world.liltloom("resume");
    await reopen(host.fork ?? host.resume);
    await say(chatty(9));
    await terminal.close();
    assert.equal(world.learned - learned, 4);
    const unwell = world.liltloom("doctor").checks.filter(({ state }) => !["ok", "idle"].includes(state));
    assert.deepEqual(unwell, []);
  });
}

test("a note crosses hosts, the persona file is linked, and a compaction is archived", { skip }, async (t) => {
  const [world, model] = [new World(t), await Model.start(t)];
  const [role, decision] = ["灯塔维修站的调度员", "我们决定订单号改用雪花算法生成"];
  world.confine(model);
  for (const layer of ["memory", "judgment", "context"]) world.liltloom(layer, "on", "--yes");
  world.liltloom("judgment", "identity", "--role", role);
  const open = async (name) => {
    const host = HOSTS[name];
    host.prepare(world, model.url);
    world.liltloom("install", name, "--yes");
    world.liltloom("judgment", "install", name, "--yes");
    model.requests.length = 0;
    const terminal = new Terminal(world, [join(FOLDER, host.program)]);
    await host.ready(terminal);
    return { host, terminal, say: (text) => requestFor(terminal, model, text) };
  };

  const { host, terminal, say } = await open("claude-code");
  assert.ok((await say("记住我们用 pnpm")).includes(role));
  await say(decision);
  await say(chatty(0));
  await terminal.enter(host.compact);
  await terminal.shows(host.compacted);
  assert.match(await say(chatty(1)), new RegExp(`<liltloom-context>[^<]*${decision}`));
  assert.ok(world.liltloom("context", "search", "订单号").hits.some(({ text }) => text === decision));
  await terminal.close();

  for (const name of ["codex", "gemini"]) {
    const { terminal, say } = await open(name);
    const sent = await say("装依赖用 pnpm 还是 npm？");
    assert.match(sent, /liltloom-memory[^<]*我们用 pnpm/);
    assert.match(sent, /read the user's persona file[^<]*PERSONA_CONTEXT\.md/);
    t.diagnostic(`${name} is sent ${sent.includes(role) ? "the persona's text" : "only the persona file's path"}`);
    await terminal.close();
  }
});
