import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { skip, visit } from "./browser.js";
import { chatty, essay, SAMPLE, World } from "./world.js";

const TABS = ["概览", "规则", "预览", "检查", "高阶", "数据"];
const HTML = `<img src=x onerror="alert(1)"><b>粗</b>`;

async function opened(t, prepare = (world) => world.learnSample(), options = {}) {
  const world = new World(t);
  prepare(world);
  const ui = await visit(world, options);
  const item = (text) => ui.page.locator(".items > li").filter({ hasText: text }).first();
  return { world, item, ...ui, settings: () => world.liltloom("status").settings };
}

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
  const { page, field, sees, settings } = await opened(t, (world) => {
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

  await page.getByRole("switch", { name: /从我写的话里学习/ }).click();
  await sees("学习已暂停");
  await page.getByRole("radio", { name: /指定文件夹/ }).click();
  await field("自动使用的文件夹").fill("/writing\n\n");
  await page.getByRole("button", { name: "保存" }).last().click();
  await sees("已保存");
  await Promise.all([page.waitForResponse(/rpc/), page.getByRole("switch", { name: /给模型工具/ }).click()]);
  const { observationState, invocationMode, autoWorkspaceGlobs, modelToolEnabled } = settings();
  assert.deepEqual(
    [observationState, invocationMode, autoWorkspaceGlobs, modelToolEnabled],
    ["paused", "configured-auto", ["/writing"], true],
  );
});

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

test("the preview is the exact packet, and can be copied, used and turned off", { skip }, async (t) => {
  const { world, page, click, field, sees, tab } = await opened(t);
  await tab("预览");
  assert.equal(await page.locator("pre").textContent(), world.liltloom("preview").renderedContext);
  await field("语域").selectOption("聊天");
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
  await sees("记下了");
});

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
  world.liltloom("import-replace", world.write("backup.json", backup));
  world.liltloom("add", HTML);

  const replies = [];
  page.on("response", (response) => replies.push(response.text()));
  for (const name of ["概览", "数据", "规则", "预览", "高阶"]) {
    await tab(name);
    assert.equal(await page.locator("#panel img").count(), 0);
    assert.equal((await page.locator("#panel").textContent()).includes(HTML), ["概览", "规则", "预览"].includes(name));
  }
  assert.ok((await Promise.all(replies)).every((reply) => !reply.includes("虚掩")));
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
  const { world, page, click, field, sees, tab } = await opened(t);
  await tab("高阶");
  await field("自述内容").fill("我教中学语文。");
  world.liltloom("self", "我是编辑。");
  await click("保存自述");
  await sees(/在别处改过.*我是编辑/);
  await click("保存自述");
  await sees("已保存");
  await Promise.all([page.waitForResponse(/rpc/), page.getByRole("switch", { name: /允许/ }).click()]);
  await tab("预览");
  await page.getByRole("switch", { name: "带上自述" }).click();
  await sees("我教中学语文", page.locator("pre"));
  await tab("高阶");
  await click("删除自述");
  await Promise.all([page.waitForResponse(/rpc/), click("确认删除自述")]);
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
  await sees("44 条消息的计数");
  await field("方式").selectOption("取代现有的");
  await sees("少用成语", page.locator("del"));
  await isAccessible();
  assert.equal(world.liltloom("list").length, 1);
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

for (const colorScheme of ["light", "dark"]) {
  test(`every tab is accessible and fits a phone, empty and full, in ${colorScheme}`, { skip }, async (t) => {
    const { world, page, tab, click, isAccessible } = await opened(t, () => {}, {
      colorScheme,
      viewport: { width: 340, height: 700 },
    });
    const inspect = async (names) => {
      for (const name of names) {
        await tab(name);
        await isAccessible();
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
      }
    };
    await inspect(TABS);
    world.learnSample();
    await inspect(TABS);
    await click("English");
    await inspect(["Overview", "Rules", "Preview", "Check", "Advanced"]);
    assert.doesNotMatch(await page.locator("#panel").innerText(), /\p{Script=Han}/u);
  });
}

test("a keyboard alone reaches a rule and keeps its place", { skip }, async (t) => {
  const { world, page, sees } = await opened(t, (world) => world.liltloom("add", "先给结论"));
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await sees("全部规则");
  assert.equal(await focused(), "规则");
  for (let presses = 0; presses < 20 && (await focused()) !== "解锁"; presses++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "锁定", exact: true }).waitFor();
  assert.deepEqual([await focused(), world.liltloom("list")[0].locked], ["锁定", false]);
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
