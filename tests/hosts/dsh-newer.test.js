import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { converse, dshWorld } from "./dsh.js";
import { standIn } from "./dsh-stand-in.js";
import { chatty, packets, REQUEST, RULE, World } from "./world.js";

function installed(t) {
  const world = new World(t);
  world.store = world.env.LILTLOOM_HOME = join(world.home, "store");
  world.liltloom("add", RULE);
  world.liltloom("install", "dsh", "--yes");
  return world;
}

const health = (world) => world.liltloom("doctor").checks.find(({ name }) => name === "dsh");

test("in session format 4 it learns, gives a packet, withdraws it and serves the desktop app", async (t) => {
  const world = installed(t);
  for (const layer of ["memory", "context"]) world.liltloom(layer, "on", "--yes");
  world.liltloom("tool", "on");
  const dsh = await standIn(world);
  assert.equal(health(world).state, "warning");
  assert.equal(packets(await dsh.say(chatty(0))), 0);
  assert.deepEqual([world.learned, health(world).state], [1, "ok"]);
  assert.equal(packets(await dsh.say(REQUEST, ["style_context", {}])), 2);
  assert.equal(packets(await dsh.say("工长姓邝，存一下", ["memory", { action: "add", text: "工长姓邝" }])), 0);
  assert.match(await dsh.say(chatty(1)), /Tell the user[^<]*已记住「工长姓邝」/);
  assert.match((await dsh.post("page/serve", { origin: "dsh-app://app" })).value.url, /^http:\/\/127/);
  assert.equal((await dsh.post("data/export", {})).ok, false);
});

test("doctor names a format that the plugin was not written for", async (t) => {
  const world = installed(t);
  await (await standIn(world, 5)).say(chatty(0));
  assert.match(health(world).message, /不认识.*format 5/);
});

test("the official provider answers with the plugin loaded", async (t) => {
  const { world, model } = await dshWorld(t, { official: true });
  world.liltloom("add", RULE);
  world.liltloom("install", "dsh", "--yes");
  await (await converse(world)).say(REQUEST);
  assert.equal(packets(model.heard), 1);
  assert.match(health(world).message, /0\.1\.0-rc\.8/);
});
