// Headless Chromium, and `liltloom ui` for it to visit.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { BINARY, World } from "./world.js";

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
export const skip = !executablePath && "there is no chromium on the PATH";

export async function address(child) {
  for await (const line of createInterface({ input: child.stdout })) {
    const url = line.match(/http:\/\/127\.0\.0\.1:\S+/);
    if (url) return url[0];
  }
}

export function serve(world) {
  const child = spawn(BINARY, ["ui", "--no-open"], { env: world.env, stdio: ["ignore", "pipe", "ignore"] });
  world.onLeaving(() => child.kill() && once(child, "exit"));
  return address(child);
}

/** It resolves no name, and so reaches only loopback. */
export async function newPage(world, options = {}) {
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const browser = await chromium.launch({ executablePath, env: world.env, args });
  world.onLeaving(() => browser.close());
  const page = await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  page.setDefaultTimeout(20_000);
  return page;
}

/** Our page, as a user finds things on it. An error, a dialog or an outside request fails the test. */
export async function visit(world, options) {
  const [url, page, faults] = [await serve(world), await newPage(world, options), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => faults.push("a dialog") && dialog.dismiss());
  page.on("request", (request) => request.url().includes(new URL(url).origin) || faults.push(request.url()));
  world.onLeaving(() => assert.deepEqual(faults, []));
  await page.goto(url);
  const settled = () => page.locator("#panel:not([aria-busy]) > *").first().waitFor();
  const idle = () => page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
  await settled();
  return {
    page,
    url,
    click: (name, within = page) => within.getByRole("button", { name, exact: true }).first().click().then(idle),
    flip: (name) => page.getByRole("switch", { name }).click().then(idle),
    field: (label) => page.getByLabel(label, { exact: true }),
    sees: (text, within = page) => within.getByText(text).first().waitFor(),
    async tab(name) {
      await page.getByRole("tab", { name }).click();
      await page.getByRole("tab", { name, selected: true }).waitFor();
      await settled();
    },
    async isAccessible() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]),
        [],
      );
    },
  };
}

/** The page on a store of its own. */
export async function opened(t, prepare = (world) => world.learnSample(), options = {}) {
  const world = new World(t);
  prepare(world);
  const ui = await visit(world, options);
  const item = (text) => ui.page.locator(".items > li").filter({ hasText: text }).first();
  return { world, item, ...ui, settings: () => world.liltloom("status").settings };
}
