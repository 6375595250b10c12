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
const OUTWARD = ["session-telemetry-otel", "llm-deepseek", "web-search-deepseek", "tool-web", "session-title-llm"];

const disabled = (id) => ({ id, disabled: true });

export async function dshWorld(t) {
  const [world, model] = [new World(t), await Model.start(t)];
  world.confine(model);
  Object.assign(world.env, { DSH_TELEMETRY_DISABLED: "1", MOCK_KEY: "dummy" });
  const models = [{ id: "mock", contextWindow: 65536, maxTokens: 1024 }];
  const mock = { api: "openai-completions", baseURL: `${model.url}/v1`, apiKeyEnv: "MOCK_KEY", models };
  const rows = [
    { id: "llm-pi-ai", config: { providers: { mock } } },
    { id: "agent-default-model", config: { provider: "mock", model: "mock" } },
    ...OUTWARD.map(disabled),
  ];
  world.write(".dsh/cordis.patch.yml", rows.map((row) => `- ${JSON.stringify(row)}\n`).join(""));
  return { world, model };
}

export function launch(world, args) {
  const stdio = ["ignore", "pipe", "inherit", "ipc"];
  const child = fork(PROGRAM, args, { cwd: world.cwd, env: world.env, execArgv: [], stdio });
  const exited = once(child, "exit");
  world.onLeaving(() => child.kill() && exited);
  return { child, exited };
}

/** Headless, in a new session or a resumed one. */
export async function converse(world, ...resumed) {
  const driver = { insert: [{ id: "driver", name: join(import.meta.dirname, "dsh-driver.js") }] };
  const patch = world.write("driver.yml", [disabled("headless-runner"), disabled("headless-startup"), driver]);
  const { child, exited } = launch(world, ["--profile", "headless", "--patch", patch]);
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
    session: await act("open", ...resumed),
    say: async (...args) => assert.deepEqual(await act("say", ...args), { kind: "completed" }),
    command: (line) => act("command", line),
    service: (...args) => act("service", ...args),
    exit: async () => assert.equal((await act("exit").then(() => exited))[0], 0),
  };
}
