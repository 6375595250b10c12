import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { BINARY, packets, RULE, World } from "./world.js";

/** Through the entry that `install` wrote. */
async function connected(t, mode) {
  const world = new World(t);
  world.liltloom("add", RULE);
  world.liltloom("install", "cursor", "--yes");
  const entry = JSON.parse(readFileSync(join(world.home, ".cursor/mcp.json"))).mcpServers.liltloom;
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  await client.connect(new StdioClientTransport({ ...entry, env: world.env, cwd: world.cwd }));
  world.onLeaving(() => client.close());
  const call = async (name, args = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: args });
    return { text: content[0].text, isError: Boolean(isError) };
  };
  return { world, client, call };
}

for (const [era, mode] of Object.entries({ 2025: "legacy", 2026: { pin: "2026-07-28" } })) {
  test(`the tools are behind \`tool on\` and the user's leave (${era} handshake)`, async (t) => {
    const { world, client, call } = await connected(t, mode);
    const names = async () => (await client.listTools()).tools.map((tool) => tool.name);
    assert.deepEqual(await names(), []);
    assert.ok((await call("style_context")).isError);

    world.liltloom("tool", "on");
    assert.deepEqual(await names(), ["style_context", "style_check"]);
    assert.match((await call("style_context")).text, /^STYLE_NOT_EXPLICITLY_REQUESTED/);
    const checked = JSON.parse((await call("style_check", { text: "总而言之，这一点至关重要。" })).text);
    assert.ok(checked.findings.length > 0 && checked.note);

    world.liltloom("use");
    assert.equal(packets((await call("style_context", { purpose: "adapt" })).text), 1);
    assert.ok((await call("style_context")).isError);
  });

  test(`the prompt carries the packet and the task (${era} handshake)`, async (t) => {
    const { world, client } = await connected(t, mode);
    const [name, ...others] = (await client.listPrompts()).prompts.map((it) => it.name);
    assert.deepEqual([name, others], ["write_like_me", ["write_my_guide"]]);
    const { messages } = await client.getPrompt({ name, arguments: { task: "写一条通知" } });
    assert.deepEqual([packets(messages[0].content.text), messages[1].content.text], [1, "写一条通知"]);
    world.liltloom("mode", "disabled");
    await assert.rejects(client.getPrompt({ name }));
  });
}

test("each layer's tool comes and goes with it, and has a plain schema", async (t) => {
  const { world, client, call } = await connected(t, "legacy");
  for (const layer of ["memory", "judgment", "context", "companion"]) {
    world.liltloom(layer, "on", "--yes");
    const [{ name, inputSchema }, ...others] = (await client.listTools()).tools;
    assert.deepEqual([name, others, inputSchema.type], [layer, [], "object"]);
    assert.ok(inputSchema.properties.action.enum.length > 1 && inputSchema.required.includes("action"));
    // Some providers refuse references, unions and lists of types.
    assert.doesNotMatch(JSON.stringify(inputSchema), /"(\$ref|\$defs|anyOf|oneOf|allOf|const)":|"type":\[/);
    world.liltloom(layer, "off", "keep");
    assert.deepEqual((await client.listTools()).tools, []);
    assert.ok((await call(layer, { action: "status" })).isError);
  }
});

test("a model adds a note, finds it and forgets it", async (t) => {
  const { world, call } = await connected(t, "legacy");
  world.liltloom("memory", "on", "--yes");
  const found = async () => (await call("memory", { action: "search", text: "测试数据库" })).text;
  assert.equal((await call("memory", { action: "add", text: "测试数据库跑在 5433 端口" })).isError, false);
  const [, id] = (await found()).match(/\[(\w+) [\d-]+\].*assistant's.*5433/);
  assert.equal((await call("memory", { action: "forget", id })).isError, false);
  assert.doesNotMatch(await found(), /5433/);
  assert.ok((await call("memory", { action: "forget", id })).isError);
});

test("a model changes nothing", async (t) => {
  const { world, call } = await connected(t, "legacy");
  world.liltloom("tool", "on");
  const before = world.liltloom("status");
  for (const name of ["settings/update", "preference/add", "message/observe"]) {
    await assert.rejects(call(name, { text: "其实明天再说吧" }), /UNKNOWN_OPERATION/);
  }
  assert.ok((await call("style_context", { includeSelfDescription: true })).isError);
  assert.equal((await call("style_check", { text: "其实明天去楼下拿钥匙就行啦～" })).isError, false);
  assert.deepEqual(world.liltloom("status"), before);
});

test("a connected host hears of `tool on`", async (t) => {
  const { world, client } = await connected(t, "legacy");
  const heard = new Promise((resolve) => client.setNotificationHandler("notifications/tools/list_changed", resolve));
  assert.deepEqual((await client.listTools()).tools, []);
  world.liltloom("tool", "on");
  await heard;
  assert.equal((await client.listTools()).tools.length, 2);
});

test("the server exits when its input closes", async (t) => {
  const server = spawn(BINARY, ["mcp"], { env: new World(t).env });
  const params = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`);
  await once(server.stdout, "data");
  server.stdin.end(`${JSON.stringify({ jsonrpc: "2.0", method: "notifications/initialized" })}\n`);
  assert.deepEqual(await once(server, "close"), [0, null]);
});
