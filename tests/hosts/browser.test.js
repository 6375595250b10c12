import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { chromium } from "playwright-core";

import { dshWorld, launch } from "./dsh.js";
import { chatty, packets, RULE } from "./world.js";

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
const skip = !executablePath && "there is no chromium on the PATH";

async function address(child) {
  for await (const line of createInterface({ input: child.stdout })) {
    const url = line.match(/http:\/\/127\.0\.0\.1:\S+/);
    if (url) return url[0];
  }
}

test("DSH's page shows a bar while a style is in use", { skip }, async (t) => {
  const { world, model } = await dshWorld(t);
  world.liltloom("add", RULE);
  world.liltloom("install", "dsh", "--yes");
  const { child } = launch(world, ["web", "--no-open", "--host", "127.0.0.1", "--port", "0"]);
  const proxy = { server: model.url, bypass: "127.0.0.1" };
  const browser = await chromium.launch({ executablePath, env: world.env, proxy });
  world.onLeaving(() => browser.close());
  const page = await browser.newPage({ locale: "en-US" });
  await page.goto(await address(child));
  const button = (name) => page.getByRole("button", { name, exact: true });
  await button("Continue").click();
  await button("Choose workspace").click();
  await button("work").click();
  await button("Open").click();
  const send = async (text) => {
    await page.locator("textarea:not([readonly]):enabled").pressSequentially(text);
    await button("Send message").click();
  };
  const bar = page.locator("[data-liltloom-active]");
  const answers = page.getByText("好的。", { exact: true });

  await send(chatty(0));
  await answers.first().waitFor();
  assert.deepEqual([await bar.count(), packets(model.heard)], [0, 0]);
  await send("/liltloom use session");
  assert.match(await bar.innerText(), /this conversation/);
  await send(chatty(1));
  await answers.nth(1).waitFor();
  assert.equal(packets(model.heard), 1);
  await bar.getByRole("button").click();
  await bar.waitFor({ state: "detached" });
  await send(chatty(2));
  await answers.nth(2).waitFor();
  assert.equal(packets(model.heard), 0);
});
