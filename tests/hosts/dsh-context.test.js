import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { called, converse, converseOnWeb, disabled, layered } from "./dsh.js";
import { count, essay } from "./world.js";

const DECISION = "我们决定订单号改用雪花算法生成";
const ENGINE = { id: "other-engine", name: join(import.meta.dirname, "dsh-engine.js") };

/** About a thousand tokens. */
const page = (nth) => essay(nth).repeat(11);
const blocks = (world) => world.liltloom("context", "status").blocks;

test("the model's summary stands in from the next step, and the originals come back", async (t) => {
  const { model, world } = await layered(t, ["context"]);
  const dsh = await converse(world);
  for (const nth of [1, 2, 3]) await dsh.say(essay(nth));
  assert.match(await called(dsh, model, "context", { action: "compress", text: page(0).repeat(2) }), /85%/);
  assert.ok(model.heard.includes(essay(1)));

  await called(dsh, model, "context", { action: "compress", text: "聊了三次回乡。" });
  const [before, after] = model.requests.slice(-2).map((request) => JSON.stringify(request));
  assert.ok(before.includes(essay(1)) && !after.includes(essay(1)));
  const [, id] = after.match(/已存档为 (\w+)[^<]*聊了三次回乡。/);
  const [shown, measured] = await dsh.gauge();
  assert.equal(shown, measured);
  const originals = await called(dsh, model, "context", { action: "decompress", id });
  assert.ok(
    [1, 2, 3].every((nth) => originals.includes(`user: ${essay(nth)}\n`)),
    originals,
  );
});

test("a pressure hint is given once for each level", async (t) => {
  const { model, world } = await layered(t, ["context"], { contextWindow: 24_000 });
  world.liltloom("limit", "trim-percent", "95");
  const dsh = await converse(world);
  const hints = [];
  for (let nth = 0; nth < 14; nth++) {
    await dsh.say(page(nth));
    hints.push(`${count(model.heard, "一个阶段做完时")},${count(model.heard, "请尽快用 context")}`);
  }
  assert.deepEqual([...new Set(hints)], ["0,0", "1,0", "1,1"]);
  assert.equal(hints.at(-2), "1,1");
});

test("a trim in the middle of a turn keeps the request that is being worked on", async (t) => {
  const { model, world } = await layered(t, ["context"]);
  world.liltloom("limit", "window-tokens", "16000");
  const dsh = await converse(world);
  for (let nth = 0; nth < 8; nth++) model.willCall("read", { file_path: world.write(`work/${nth}.txt`, page(nth)) });
  await dsh.say("把这八篇都读一遍，再挑一篇最好的");
  assert.ok(!model.heard.includes(essay(0)) && model.heard.includes(essay(7)));
  assert.ok(model.requests.at(-1).messages.some(({ content }) => content === "把这八篇都读一遍，再挑一篇最好的"));
});

test("what DSH's own /compact replaces is archived once, and the snapshot follows", async (t) => {
  const { model, world } = await layered(t, ["context"]);
  const first = await converse(world);
  for (const text of [DECISION, page(1), page(2)]) await first.say(text);
  assert.equal((await first.command("/compact")).kind, "success");
  await first.exit();
  const dsh = await converse(world, first.session);
  await dsh.say("继续");
  assert.ok(!model.heard.includes(page(1)));
  assert.match(model.heard, new RegExp(`压缩前的要点[^<]*${DECISION}`));
  assert.ok((await called(dsh, model, "context", { action: "search", text: "订单号" })).includes(DECISION));
  assert.deepEqual([blocks(world).length, count(model.heard, "压缩前的要点")], [1, 1]);
});

/** Whether a history far over its threshold is trimmed. */
async function isTrimmed({ world, model }, open) {
  world.liltloom("limit", "trim-percent", "5");
  world.liltloom("limit", "window-tokens", "20000");
  const dsh = await open(world);
  for (let nth = 0; nth < 5; nth++) await dsh.say(page(nth));
  assert.ok(model.requests.at(-1).tools.some((tool) => tool.function.name === "context"));
  assert.equal(blocks(world).length === 0, model.heard.includes(page(0)));
  return blocks(world).length > 0;
}

test("nothing is trimmed while another plugin owns compaction", async (t) => {
  const patch = [disabled("compaction-basic"), { insert: [ENGINE] }];
  assert.equal(await isTrimmed(await layered(t, ["context"], { patch }), converse), false);
});

test("in the web profile, the engine that counts is that of the agent's preset", async (t) => {
  const [stock, other] = [await layered(t, ["context"]), await layered(t, ["context"])];
  const group = {
    id: "compaction",
    name: "cordis:group",
    group: true,
    isolate: { compaction: true },
    config: [ENGINE],
  };
  other.world.write(".dsh/.agent-presets/other/agent.cordis.yml", [group]);
  assert.equal(await isTrimmed(stock, (world) => converseOnWeb(world, "standard")), true);
  assert.equal(await isTrimmed(other, (world) => converseOnWeb(world, "other")), false);
});
