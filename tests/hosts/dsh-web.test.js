import assert from "node:assert/strict";
import { test } from "node:test";

import { address, newPage, skip } from "./browser.js";
import { dshWorld, launch } from "./dsh.js";
import { chatty, packets, RULE } from "./world.js";

test("DSH's page shows a bar while a style is in use, and our page in its settings", { skip }, async (t) => {
  const { world, model } = await dshWorld(t);
  world.liltloom("add", RULE);
  world.liltloom("install", "dsh", "--yes");
  const { child } = launch(world, ["web", "--no-open", "--host", "127.0.0.1", "--port", "0"]);
  const page = await newPage(world, { locale: "en-US" });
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

  await button("Settings").click();
  await button("Plugins").click();
  await page.getByRole("tab", { name: "Liltloom" }).click();
  const ours = page.frameLocator("iframe[title=Liltloom]");
  await ours.getByText("Your voice").waitFor();
  await ours.getByRole("tab", { name: "Rules" }).click();
  await ours.getByLabel("New rule").fill("Keep it short.");
  await ours.getByRole("button", { name: "Add", exact: true }).click();
  await ours.getByText("Added.").waitFor();
  assert.equal(world.liltloom("list", "--search", "Keep it short").length, 1);
});
