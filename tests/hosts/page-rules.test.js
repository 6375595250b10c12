import assert from "node:assert/strict";
import { test } from "node:test";

import { opened, skip } from "./browser.js";

test("rules are found, explained, changed, deleted and restored", { skip }, async (t) => {
  const { world, page, item, click, field, sees, tab, isAccessible } = await opened(t, (world) => {
    world.learnSample();
    world.learn(["以后写东西别用「赋能」这个词，我不喜欢"], "stated.jsonl");
  });
  const stored = (words) => world.liltloom("list", "--all", "--search", words)[0];
  await tab("规则");
  await click("1 条待确认");
  await click("接受", item("赋能"));
  await page.getByText("1 条待确认").waitFor({ state: "detached" });
  assert.equal(stored("赋能").status, "active");

  await field("状态").selectOption("全部");
  await field("搜索").fill("波浪");
  await page.waitForFunction(() => document.querySelector(".items").textContent.startsWith("常用波浪"));
  const [rule, { id }] = [item("波浪"), stored("波浪")];
  await click("依据", rule);
  await sees(/你 .*常人 /, rule);
  await sees("学到规则", rule);
  await isAccessible();
  for (const action of ["锁定", "解锁", "停用"]) await click(action, rule);
  await sees("已停用", rule);
  assert.deepEqual([stored("波浪").status, stored("波浪").locked], ["suppressed", false]);
  await click("恢复", rule);
  await click("删除", rule);
  await isAccessible();
  await click("取消", rule);
  assert.equal(stored("波浪").status, "active");
  await click("删除", rule);
  await click("确认删除", rule);
  await sees("已删除。");
  assert.notEqual(stored("波浪")?.id, id);
  await field("状态").selectOption("已删除");
  await click("恢复");
  await sees("已恢复");
  assert.equal(stored("波浪").id, id);
});

test("a stale edit is reported, and keeps what was typed", { skip }, async (t) => {
  const { world, item, click, field, sees, tab } = await opened(t, () => {});
  await tab("规则");
  await field("新规则").fill("先给结论");
  await click("添加");
  await click("编辑", item("先给结论"));
  await field("规则内容").fill("先给结论，再说理由");
  world.liltloom("edit", world.liltloom("list")[0].id, "结论放最后");
  await click("保存");
  await sees(/在别处改过.*结论放最后/);
  assert.deepEqual(
    [await field("规则内容").inputValue(), world.liltloom("list")[0].statement],
    ["先给结论，再说理由", "结论放最后"],
  );
  await click("保存");
  await click("依据", item("再说理由"));
  await sees("结论放最后", item("再说理由"));
  assert.equal(world.liltloom("list")[0].statement, "先给结论，再说理由");
});

/** `benches/page.js` times this. */
test("10,000 rules come a page at a time", { skip }, async (t) => {
  const { page, item, click, field, sees, tab } = await opened(t, (world) => world.addRules(10_000));
  await tab("规则");
  await sees("10,000 条规则");
  await click("显示更多");
  await page.locator(".items > li").nth(99).waitFor();
  assert.equal(new Set(await page.locator(".items > li > p").allTextContents()).size, 100);
  await field("搜索").fill("第9876条");
  await item("第9876条").waitFor();
  await tab("预览");
  assert.ok((await page.locator("#panel *").count()) < 300);
});

test("more rules follow those that left the filter, with none skipped", { skip }, async (t) => {
  const { page, click, field, sees, tab } = await opened(t, (world) => world.addRules(70));
  await tab("规则");
  const unfiltered = await page.locator(".items > li").first().elementHandle();
  await field("状态").selectOption("生效中");
  await unfiltered.waitForElementState("hidden");
  for (const nth of [0, 1, 2]) {
    await click("停用", page.locator(".items > li").nth(nth));
    await sees("已停用", page.locator(".items > li").nth(nth));
  }
  await click("显示更多");
  await page.locator(".items > li").nth(69).waitFor();
  assert.equal(new Set(await page.locator(".items > li > p").allTextContents()).size, 70);
});
