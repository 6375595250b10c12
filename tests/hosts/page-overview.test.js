import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { opened, skip } from "./browser.js";
import { chatty, essay, SAMPLE } from "./world.js";

test("the empty page leads to histories, files and pasting", { skip }, async (t) => {
  const record = { type: "user", uuid: "1", sessionId: "1", message: { role: "user", content: chatty(0) } };
  const { world, page, click, field, sees, tab } = await opened(t, (world) =>
    world.write(".claude/projects/work/one.jsonl", record),
  );
  await click("查找聊天记录");
  await sees("1 个文件");
  assert.equal(world.learned, 0);
  await click("从这些记录学习");
  await sees("你的文字画像");
  assert.equal(world.learned, 1);

  await tab("数据");
  await field("你写的文字").fill(`${chatty(1)}\n\n${chatty(2)}`);
  await click("从这段文字学习");
  await sees("粘贴的文字");
  await field("选择文件").setInputFiles({
    name: "旧.txt",
    mimeType: "text/plain",
    buffer: Buffer.from([0xd6, 0xd0, 0xce, 0xc4]),
  });
  await sees(/旧\.txt.*UTF-8/);
  const learned = world.learned;
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "随笔.md"));
      return transfer;
    },
    `\uFEFF# 随笔\r\n\r\n${essay(1)}\r\n`,
  );
  await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  await sees("随笔.md");
  assert.equal(world.learned, learned + 1);
  await field("选择文件").setInputFiles(SAMPLE);
  await sees("zh.txt");
});

test("the overview draws each register and what changed, and holds the switches", { skip }, async (t) => {
  const { page, flip, field, sees, settings } = await opened(t, (world) => {
    world.learn(
      Array.from({ length: 64 }, (_, nth) => essay(nth)),
      "old.jsonl",
    );
    world.learn(
      Array.from({ length: 64 }, (_, nth) => `${chatty(nth)}第${nth}件`),
      "new.jsonl",
    );
  });
  await sees(/多了/, page.locator(".shifts"));
  await sees(/少了.*句号/, page.locator(".shifts"));
  await page.getByRole("button", { name: /^聊天/ }).click();
  await sees(/^64 条消息/);
  await sees("其实", page.locator(".words"));
  await sees("从不", page.locator(".marks li").filter({ hasText: "分号" }));

  await flip(/从我写的话里学习/);
  await sees("学习已暂停");
  await page.getByRole("radio", { name: /指定文件夹/ }).click();
  await field("自动使用的文件夹").fill("/writing\n\n");
  await page.getByRole("button", { name: "保存" }).last().click();
  await sees("已保存");
  await flip(/给模型工具/);
  const { observationState, invocationMode, autoWorkspaceGlobs, modelToolEnabled } = settings();
  assert.deepEqual(
    [observationState, invocationMode, autoWorkspaceGlobs, modelToolEnabled],
    ["paused", "configured-auto", ["/writing"], true],
  );
});

test("typing outlives a redraw, and another process's change is neither lost nor missed", { skip }, async (t) => {
  const { world, page, item, click, field, sees, tab, settings } = await opened(t, (world) =>
    world.liltloom("add", "先给结论"),
  );
  const folders = field("不在这些文件夹里学习");
  await folders.fill("private");
  await click("保存");
  await sees("不是完整的路径");
  await folders.fill('"~/private"');
  await tab("规则");
  await click("编辑", item("先给结论"));
  await field("规则内容").fill("先说理由");
  await tab("概览");
  world.rpc("settings/update", { patch: { excludedWorkspaceGlobs: ["/diary"] } });
  await click("保存");
  await sees("已保存");
  assert.deepEqual(settings().excludedWorkspaceGlobs, [join(world.home, "private"), "/diary"]);

  await Promise.all([page.waitForResponse(/rpc/), page.evaluate(() => dispatchEvent(new Event("blur")))]);
  world.liltloom("pause");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await sees("已暂停");
  await tab("规则");
  world.liltloom("delete", world.liltloom("list")[0].id);
  await click("保存");
  await click("作为新规则添加");
  await sees("你定的", item("先说理由"));
  assert.equal(world.liltloom("list")[0].statement, "先说理由");
});
