// A real DeepSeek Harness whose only model is the mock.

import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { Model } from "./model.js";
import { World } from "./world.js";

const PACKAGE = join(import.meta.dirname, "node_modules/@deepseek-ai/dsh");
const PROGRAM = join(PACKAGE, JSON.parse(readFileSync(join(PACKAGE, "package.json"))).bin.dsh);
/** The rows that would call out, or call the model beside the turn. */
const OUTWARD = ["session-telemetry-otel", "web-search-deepseek", "tool-web", "session-title-llm"];

export const disabled = (id) => ({ id, disabled: true });

export async function dshWorld(t, { contextWindow = 65536, patch = [], official = false } = {}) {
  const [world, model] = [new World(t), await Model.start(t)];
  world.confine(model);
  Object.assign(world.env, { DSH_TELEMETRY_DISABLED: "1", MOCK_KEY: "dummy" });
  const models = [{ id: "mock", contextWindow, maxTokens: 1024 }];
  const mock = { api: "openai-completions", baseURL: `${model.url}/v1`, apiKeyEnv: "MOCK_KEY", models };
  const rows = [
    { id: "llm-pi-ai", config: { providers: { mock } } },
    { id: "agent-default-model", config: { provider: official ? "deepseek-official" : "mock", model: "mock" } },
    official ? { id: "llm-deepseek", config: { baseURL: model.url, apiKeyEnv: "MOCK_KEY" } } : disabled("llm-deepseek"),
    ...OUTWARD.map(disabled),
    ...patch,
  ];
  world.write(".dsh/cordis.patch.yml", rows.map((row) => `- ${JSON.stringify(row)}\n`).join(""));
  return { world, model };
}

/** With the plugin, and these layers on. */
export async function layered(t, layers, options) {
  const { world, model } = await dshWorld(t, options);
  world.liltloom("install", "dsh", "--yes");
  for (const layer of layers) world.liltloom(layer, "on", "--yes");
  return { world, model };
}

/** What the model is told when it calls a tool in a new turn. */
export async function called(dsh, model, name, args) {
  model.willCall(name, args);
  await dsh.say("继续");
  return model.requests.at(-1).messages.findLast(({ role }) => role === "tool").content;
}

export function launch(world, args) {
  const stdio = ["ignore", "pipe", "inherit", "ipc"];
  const child = fork(PROGRAM, args, { cwd: world.cwd, env: world.env, execArgv: [], stdio });
  const exited = once(child, "exit");
  world.onLeaving(() => child.kill() && exited);
  return { child, exited };
}

const DRIVER = { insert: [{ id: "driver", name: join(import.meta.dirname, "dsh-driver.js") }] };

/** Headless, in a new session or a resumed one. */
export function converse(world, ...resumed) {
  const patch = world.write("driver.yml", [disabled("headless-runner"), disabled("headless-startup"), DRIVER]);
  return drive(launch(world, ["--profile", "headless", "--patch", patch]), resumed);
}

/** In the web profile, where each agent has a preset. */
export function converseOnWeb(world, preset) {
  const args = ["--profile", "web", "--patch", world.write("driver.yml", [DRIVER])];
  return drive(launch(world, [...args, "--no-open", "--host", "127.0.0.1", "--port", "0"]), [null, preset]);
}

async function drive({ child, exited }, opening) {
  const reply = async () => {
    const [{ value, error }] = await Promise.race([
      once(child, "message"),
      exited.then(() => [{ error: "DSH exited" }]),
    ]);
    if (error) throw new Error(error);
    return value;
  };
  const act = (action, ...args) => {
    child.send({ action, args });
    return reply();
  };
  await reply();
  return {
    pid: child.pid,
    session: await act("open", ...opening),
    say: async (...args) => assert.deepEqual(await act("say", ...args), { kind: "completed" }),
    command: (line) => act("command", line),
    gauge: () => act("gauge"),
    service: (...args) => act("service", ...args),
    exit: async () => assert.equal((await act("exit").then(() => exited))[0], 0),
  };
}
