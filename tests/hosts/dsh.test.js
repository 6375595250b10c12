import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { converse, dshWorld } from "./dsh.js";
import { BINARY, chatty, packets, REQUEST, RULE } from "./world.js";

async function installed(t) {
  const { world, model } = await dshWorld(t);
  world.liltloom("add", RULE);
  world.liltloom("install", "dsh", "--yes");
  return { world, model };
}

function rpcChildren(pid) {
  const rows = execFileSync("ps", ["-Ao", "pid=,ppid=,args="], { encoding: "utf8" }).split("\n");
  const ours = rows
    .map((row) => row.trim().split(/\s+/))
    .filter(([, parent, program]) => parent === `${pid}` && program === BINARY);
  return ours.map(([child]) => Number(child));
}

test("an ordinary turn's request is the same with and without the plugin, and is learned from", async (t) => {
  const { world, model } = await dshWorld(t);
  world.liltloom("add", RULE);
  const twoTurns = async () => {
    const dsh = await converse(world);
    await dsh.say(chatty(0));
    await dsh.say(chatty(1));
    await dsh.exit();
    return model.requests.splice(0);
  };
  const without = await twoTurns();
  assert.deepEqual([without.length, world.learned], [2, 0]);
  world.liltloom("install", "dsh", "--yes");
  assert.deepEqual(await twoTurns(), without);
  assert.equal(world.learned, 2);
});

test("a request gets the packet, the next turn doesn't, and the session resumes", async (t) => {
  const { world, model } = await installed(t);
  const first = await converse(world);
  await first.say(REQUEST);
  assert.equal(packets(model.heard), 1);
  await first.say(chatty(0));
  assert.equal(packets(model.heard), 0);
  await first.say(REQUEST);
  await first.exit();

  const resumed = await converse(world, first.session);
  await resumed.say(chatty(1));
  assert.ok(model.heard.includes(chatty(0)));
  assert.equal(packets(model.heard), 0);
  await resumed.say(REQUEST);
  assert.equal(packets(model.heard), 1);
  await resumed.exit();

  world.liltloom("uninstall", "dsh", "--yes");
  await (await converse(world, first.session)).say(chatty(2));
  assert.ok(model.heard.includes(chatty(1)));
});

test("commands need no model turn, and a lasting style is held once until it is withdrawn", async (t) => {
  const { world, model } = await installed(t);
  const dsh = await converse(world);
  assert.ok((await dsh.command("/style-memory list")).text.includes(RULE));
  assert.equal((await dsh.command("/liltloom nope")).kind, "error");
  assert.equal((await dsh.command("/liltloom use session")).kind, "success");
  assert.deepEqual(model.requests, []);

  await dsh.say(chatty(0));
  await dsh.say(chatty(1));
  const [before, after] = model.requests.map((request) => request.messages);
  assert.deepEqual(after.slice(0, before.length), before);
  assert.equal(packets(model.heard), 1);
  await dsh.say("这次不要用我的风格");
  assert.equal(packets(model.heard), 0);
  await dsh.say(chatty(2));
  assert.equal(packets(model.heard), 1);
  await dsh.command("/liltloom off");
  await dsh.say(chatty(3));
  assert.equal(packets(model.heard), 0);

  const learned = world.learned;
  await dsh.say(`${chatty(4)}${REQUEST}`, "plugin");
  assert.deepEqual([packets(model.heard), world.learned], [0, learned]);
});

test("the tool is offered only when it is on, and answers only in an authorised turn", async (t) => {
  const { world, model } = await installed(t);
  const dsh = await converse(world);
  const called = async (text) => {
    model.willCall("style_context", { purpose: "imitate" });
    await dsh.say(text);
    return JSON.stringify(model.requests.at(-1).messages.at(-1));
  };
  await dsh.say(chatty(0));
  assert.doesNotMatch(model.heard, /style_context/);
  await dsh.command("/liltloom tool on");
  assert.match(await called(chatty(1)), /"role":"tool"/);
  assert.equal(packets(model.heard), 0);
  assert.equal(packets(await called(REQUEST)), 1);
  await dsh.command("/liltloom tool off");
  await dsh.say(chatty(2));
  assert.ok(model.requests.at(-1).tools.every((tool) => !tool.function.name.startsWith("style_")));
  assert.equal(packets(model.heard), 0);
  await dsh.exit();
  await (await converse(world, dsh.session)).say(chatty(3));
  assert.equal(packets(model.heard), 0);
});

test("other plugins can query, compile, activate, change, export and import", async (t) => {
  const { world, model } = await installed(t);
  const dsh = await converse(world);
  const { id } = await dsh.service("addPreference", "不用感叹号");
  await dsh.service("editPreference", id, "少用感叹号");
  assert.match((await dsh.service("compile")).renderedContext, /少用感叹号/);
  await dsh.service("activate", {}, "next-response");
  assert.equal((await dsh.service("activation", dsh.session)).scope, "next-response");
  await dsh.say(chatty(0));
  assert.equal(packets(model.heard), 1);
  assert.equal(await dsh.service("activation", dsh.session), undefined);

  const backup = await dsh.service("exportData", 1);
  assert.equal(await dsh.service("deletePreference", id), true);
  await assert.rejects(dsh.service("editPreference", id, "多用感叹号"), /NOT_FOUND/);
  await dsh.service("importData", backup, "replace");
  assert.equal((await dsh.service("query")).length, 2);
});

test("a killed child is restarted, none outlives DSH, and a missing binary fails no turn", async (t) => {
  const { world, model } = await installed(t);
  const dsh = await converse(world);
  await dsh.say(chatty(0));
  process.kill(rpcChildren(dsh.pid)[0], "SIGKILL");
  await dsh.say(REQUEST);
  assert.equal(packets(model.heard), 1);
  const [child, ...others] = rpcChildren(dsh.pid);
  assert.deepEqual(others, []);
  await dsh.exit();
  assert.throws(() => process.kill(child, 0), { code: "ESRCH" });

  const patch = ".dsh/cordis.patch.yml";
  world.write(patch, readFileSync(join(world.home, patch), "utf8").replace(BINARY, join(world.home, "gone")));
  const broken = await converse(world, dsh.session);
  await broken.say(REQUEST);
  assert.equal(packets(model.heard), 0);
  assert.match((await broken.command("/liltloom")).text, /liltloom doctor/);
});
