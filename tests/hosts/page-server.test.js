import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { serve } from "./browser.js";
import { World } from "./world.js";

const ADD = JSON.stringify({ id: 7, op: "preference/add", params: { statement: "先给结论" } });

async function served(world) {
  const url = new URL(await serve(world));
  const token = new URLSearchParams(url.hash.slice(1)).get("token");
  const own = { authorization: `Bearer ${token}`, "content-type": "application/json", origin: url.origin };
  const send = async (changed = {}, { method = "POST", path = "/liltloom-rpc", body = ADD } = {}) => {
    const headers = Object.fromEntries(Object.entries({ ...own, ...changed }).filter(([, value]) => value));
    const [response] = await once(request(url.origin + path, { method, headers, agent: false }).end(body), "response");
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  return { url, token, send };
}

test("a request that is not the page's own changes nothing", async (t) => {
  const world = new World(t);
  const [{ url, token, send }, other] = [await served(world), await served(world)];
  const refused = [
    [401, { authorization: null }],
    [401, { authorization: `Bearer ${other.token}` }],
    [401, { authorization: null, cookie: `token=${token}` }, { path: `/liltloom-rpc?token=${token}` }],
    [403, { host: `example.test:${url.port}`, origin: null }],
    [403, { host: `127.0.0.1.example.test:${url.port}`, origin: `http://127.0.0.1.example.test:${url.port}` }],
    [403, { host: "example.test", origin: null }, { method: "GET", path: "/", body: "" }],
    [403, { origin: "http://example.test" }],
    [403, { origin: other.url.origin }],
    [403, { origin: "null" }],
    [415, { "content-type": "application/x-www-form-urlencoded" }],
    [415, { "content-type": "multipart/form-data; boundary=a" }],
    [415, { "content-type": "text/plain; application/json" }],
    [405, {}, { method: "PUT" }],
    [405, {}, { method: "OPTIONS", body: "" }],
    [413, { "content-length": 2 ** 30 }],
    [404, {}, { method: "GET", path: "/types.d.ts", body: "" }],
  ];
  for (const [expected, ...sent] of refused) {
    const { status, headers, body } = await send(...sent);
    assert.deepEqual(
      [status, JSON.parse(body).ok, headers["access-control-allow-origin"]],
      [expected, false, undefined],
      JSON.stringify(sent),
    );
  }
  assert.deepEqual(world.liltloom("list"), []);
  assert.equal(JSON.parse((await send()).body).id, 7);
  assert.equal(world.liltloom("list").length, 1);
});

test("the page is sent under a strict policy, without the token, and only on loopback", async (t) => {
  const { url, token, send } = await served(new World(t));
  const { headers, body } = await send({ authorization: null }, { method: "GET", path: "/", body: "" });
  assert.match(headers["content-security-policy"], /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'$/);
  assert.ok(body.includes("<title>") && !body.includes(token));
  if (process.platform !== "linux") return;
  const port = Number(url.port).toString(16).toUpperCase().padStart(4, "0");
  assert.match(readFileSync("/proc/net/tcp", "utf8"), new RegExp(`: 0100007F:${port} 0+:0+ 0A`));
});
