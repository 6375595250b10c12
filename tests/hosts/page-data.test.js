import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { opened, skip } from "./browser.js";
import { essay, HTML } from "./world.js";

test("excerpts need consent, load only when asked for, and stay text", { skip }, async (t) => {
  const { world, page, item, click, field, sees, tab, settings, isAccessible } = await opened(t);
  await tab("高阶");
  await sees("以明文存在本机");
  await click("同意并开启");
  await field("保存天数").fill("30");
  await click("保存配额");
  await sees("已保存");
  assert.equal(settings().deepStyleRetentionDays, 30);
  world.learn([essay(1)], "essay.jsonl");
  const backup = world.liltloom("export");
  backup.exemplars[0].text += HTML;
  world.liltloom("import-replace", world.write("backup.json", backup), "--yes");
  world.liltloom("add", HTML);

  const replies = [];
  page.on("response", (response) => replies.push(response.text()));
  for (const name of ["概览", "数据", "规则", "高阶"]) {
    await tab(name);
    assert.equal(await page.locator("#panel img").count(), 0);
    assert.equal((await page.locator("#panel").textContent()).includes(HTML), ["概览", "规则"].includes(name));
  }
  assert.ok((await Promise.all(replies)).every((reply) => !reply.includes("虚掩")));
  // The preview is the packet, which holds them.
  await tab("预览");
  await sees("虚掩", page.locator("pre"));
  assert.equal(await page.locator("#panel img").count(), 0);
  assert.ok((await page.locator("#panel").textContent()).includes(HTML));
  await tab("高阶");
  await click("显示 1 段片段");
  await click("锁定", item(HTML));
  await sees("已锁定", item(HTML));
  await isAccessible();
  await click("删除", item(HTML));
  await click("确认删除");
  await sees("还没有片段");
  await click("关闭，保留片段");
  await sees("同意并开启");
  assert.deepEqual([world.liltloom("exemplars"), settings().deepStyleEnabled], [[], false]);
});

test("the self description is written, allowed and deleted", { skip }, async (t) => {
  const { world, page, flip, click, field, sees, tab } = await opened(t);
  await tab("高阶");
  await field("自述内容").fill("我教中学语文。");
  world.liltloom("self", "我是编辑。");
  await click("保存自述");
  await sees(/在别处改过.*我是编辑/);
  await click("保存自述");
  await sees("已保存");
  await flip(/允许/);
  await tab("预览");
  await flip("带上自述");
  await sees("我教中学语文", page.locator("pre"));
  await tab("高阶");
  await click("删除自述");
  await click("确认删除自述");
  assert.equal(world.liltloom("status").hasSelfDescription, false);
});

test("data is exported, unlearned, cleared, previewed, imported and verified", { skip }, async (t) => {
  const { world, page, click, field, sees, tab, isAccessible } = await opened(t);
  const rules = world.liltloom("list");
  await tab("数据");
  const [download] = await Promise.all([page.waitForEvent("download"), click("导出全部")]);
  const backup = readFileSync(await download.path(), "utf8");
  await click("撤回");
  await click("确认撤回");
  await sees("还没有学过任何东西");
  await sees("撤回来源");

  world.liltloom("add", "先给结论");
  await field("输入 DELETE 确认").fill("delete");
  assert.ok(await page.getByRole("button", { name: "全部抹去" }).isDisabled());
  await field("输入 DELETE 确认").fill("DELETE");
  await click("全部抹去");
  await sees("已抹去，设置保留");
  assert.deepEqual(world.liltloom("list"), []);

  world.liltloom("add", "少用成语");
  const choose = (text) =>
    field("选择导出文件").setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await choose(backup.slice(0, 300));
  await sees("无法导入");
  await choose(`\uFEFF${backup.replaceAll("\n", "\r\n")}`);
  await sees("43 条消息的计数");
  await field("方式").selectOption("取代现有的");
  await sees("少用成语", page.locator("del"));
  await isAccessible();
  assert.equal(world.liltloom("list").length, 1);
  world.liltloom("add", "多用短句");
  await click("抹去现有的并导入");
  await sees("多用短句", page.locator("del"));
  await click("抹去现有的并导入");
  await sees("已导入");
  assert.deepEqual(world.liltloom("list"), rules);

  await click("校验每个字节");
  await sees("完好：");
  const store = join(world.home, ".local/share/liltloom");
  const journal = join(
    store,
    readdirSync(store).find((name) => name.startsWith("style.")),
  );
  writeFileSync(journal, readFileSync(journal).fill(7, 200, 210));
  await page.reload();
  await click("校验每个字节");
  await sees("salvage");
});
