import assert from "node:assert/strict";
import { test } from "node:test";

import { opened, skip } from "./browser.js";
import { HTML } from "./world.js";

test("the preview is the exact packet, and can be copied, used and turned off", { skip }, async (t) => {
  const { world, page, click, field, sees, tab } = await opened(t);
  await tab("预览");
  assert.equal(await page.locator("pre").textContent(), world.liltloom("preview").renderedContext);
  await field("文体").selectOption("聊天");
  await field("用途").selectOption("改写草稿");
  await field("预算（token）").fill("200");
  await sees("放不下");
  const { renderedContext } = world.liltloom("preview", "social", "--purpose", "adapt", "--budget", "200");
  await click("复制");
  await sees("已复制");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), renderedContext);
  await click("用于整个对话");
  await sees("已开启");
  assert.deepEqual(world.liltloom("status").activeSessions, ["*"]);
  await click("停用");
  await page.getByText("已开启").waitFor({ state: "detached" });
  assert.deepEqual(world.liltloom("status").activeSessions, []);
  await field("预算（token）").fill("3");
  await page.locator("pre").waitFor({ state: "detached" });
  assert.match(await page.getByRole("alert").innerText(), /预算|token/);
});

test("findings land on the right characters after emoji, and follow an edit", { skip }, async (t) => {
  const { world, page, click, field, sees, tab, isAccessible } = await opened(t);
  const marks = () => page.locator("mark.cliche").allTextContents();
  const draft = "这件事至关重要，我们还得再商量商量。";
  const [{ start, end }] = world
    .liltloom("check", world.write("draft.txt", draft))
    .findings.filter((it) => it.kind === "cliche");
  await tab("检查");
  await field("草稿").fill(`👨‍👩‍👧𠮷🎉 ${HTML}\n${draft}`);
  await sees("AI 腔", page.locator(".findings"));
  assert.deepEqual(await marks(), [draft.slice(start, end)]);
  await field("草稿").press("Control+Home");
  await Promise.all([page.waitForResponse(/rpc/), page.keyboard.insertText("😀😀")]);
  await page.locator(".findings button").filter({ hasText: "AI 腔" }).click();
  const selected = await field("草稿").evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd));
  assert.deepEqual([selected, await marks()], [draft.slice(start, end), [draft.slice(start, end)]]);
  assert.equal(await page.locator("#panel img").count(), 0);
  await isAccessible();
  await page.keyboard.insertText("其实");
  await page.locator("mark.cliche").waitFor({ state: "detached" });
  await click("从我的修改里学习");
  await sees("还不是规则");
});
