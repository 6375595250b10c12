// The page as someone uses it who has never seen it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { hear, multiply, opened, run, skip, turnOn } from "./browser.js";
import { chatty, essay, SAMPLE } from "./world.js";

const withLayer = (t, layer, prepare = () => {}) =>
  opened(t, (world) => {
    turnOn(world, layer);
    prepare(world);
  });

test("the first run leads from an empty store to excerpts, a host and the packet", { skip }, async (t) => {
  const { world, page, click, field, sees, item, isAccessible } = await opened(t, (world) =>
    world.write(".claude/settings.json", {}),
  );
  await page.getByText("看看会保存什么").click();
  await click("同意并开启");
  await field("你写的文字").fill(Array.from({ length: 12 }, (_, nth) => essay(nth)).join("\n\n"));
  await click("从这段文字学习");
  await sees("按我的风格写一篇短文");
  assert.equal(await page.locator("pre").textContent(), world.liltloom("preview").renderedContext);
  assert.ok(world.liltloom("exemplars").length > 0);
  await click("接入…", item("Claude Code"));
  await click("同意并接入 Claude Code");
  await sees("已接入", item("Claude Code"));
  assert.match(readFileSync(join(world.home, ".claude/settings.json"), "utf8"), /hook claude-code/);
  await isAccessible();
});

test("a chat that is pasted is asked about, and each paste is a source", { skip }, async (t) => {
  const { world, page, click, field, sees, tab } = await opened(t);
  await tab("数据");
  const lines = Array.from(
    { length: 8 },
    (_, nth) => `${nth % 2 ? "甲" : "乙"} 2026-01-0${nth + 1} 10:00:00\n${chatty(nth)}\n`,
  );
  await field("你写的文字").fill(lines.join("\n"));
  await click("从这段文字学习");
  await page.getByRole("button", { name: /^甲/ }).click();
  await sees("学了 4 条");
  await field("你写的文字").fill(essay(1));
  await click("从这段文字学习");
  await sees("粘贴的文字 2");
  assert.equal(world.liltloom("sources").length, 3);
});

test("no double click reaches what its first click brought", { skip }, async (t) => {
  const { world, page, click, item, sees, tab } = await withLayer(t, "companion", (world) => {
    for (const text of ["面试", "体检"]) run(world, "followup/add", { text });
  });
  const open = () => run(world, "followup/list").followups.length;
  const twice = async (control, seen) => {
    const { x, y, width, height } = await control.boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    await seen.hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await page.waitForLoadState("networkidle");
  };
  const named = (name) => page.getByRole("button", { name, exact: true });
  await tab("陪伴");
  await twice(named("关闭并删除"), named("确认关闭并删除"));
  await click("取消");
  assert.equal(open(), 2);
  await twice(
    named("完成").first(),
    page.locator("ul:has(.suppressed)").getByRole("button", { name: "完成", exact: true }),
  );
  await click("重新打开");
  assert.equal(open(), 2);
  await sees("完成", item("面试"));
});

test("a date is typed as it is said, and a follow-up's can be changed", { skip }, async (t) => {
  const { world, click, field, tab } = await withLayer(t, "companion");
  const due = () => new Date(run(world, "followup/list").followups[0].due);
  await tab("陪伴");
  await field("回头问我").fill("面试");
  await field("哪天起").fill("下周五");
  await click("添加");
  assert.equal(due().getUTCDay(), 5);
  await click("改日期");
  await field("改到").fill("下周二");
  await click("保存日期");
  assert.equal(due().getUTCDay(), 2);
});

test("a frozen persona shows what is stored, and its first edit can be undone", { skip }, async (t) => {
  const { click, field, flip, tab } = await withLayer(t, "companion", (world) =>
    run(world, "companion/persona", { narrative: "话不多。" }),
  );
  await tab("陪伴");
  await field("它的自述").fill("没保存的话");
  await flip("冻结");
  assert.equal(await field("它的自述").inputValue(), "话不多。");
  await flip("冻结");
  await click("撤销上一次修改");
  assert.equal(await field("它的自述").inputValue(), "");
});

test("erasing takes the draft and the partner off the screen", { skip }, async (t) => {
  const { page, click, field, tab } = await withLayer(t, "companion", (world) =>
    run(world, "followup/add", { text: "面试", partner: "邻居" }),
  );
  await tab("陪伴");
  await field("正在看").selectOption("邻居");
  await tab("检查");
  await field("草稿").fill(essay(1));
  await tab("数据");
  await field("输入 DELETE 确认").fill("DELETE");
  await click("全部抹去");
  await tab("检查");
  assert.equal(await field("草稿").inputValue(), "");
  await tab("陪伴");
  assert.equal(await page.getByText("邻居").count(), 0);
});

test("an edit counts once, says what it made, and may be pasted over the draft", { skip }, async (t) => {
  const { world, page, click, field, sees, tab } = await opened(t);
  const rules = () => world.liltloom("list").length;
  const [before, draft] = [rules(), (thing) => `${thing}明天上线！大家辛苦了！有问题随时找我！`];
  await tab("检查");
  await field("草稿").fill(draft("新版"));
  await sees("先改一改草稿");
  await sees("/ 100");
  await field("草稿").fill(draft("新版").replaceAll("！", "。"));
  await click("从我的修改里学习");
  await sees("还不是规则");
  await field("草稿").press("End");
  await page.keyboard.insertText("好");
  await click("从我的修改里学习");
  assert.equal(rules(), before);
  for (const text of [draft("小程序"), draft("小程序").replaceAll("！", "。")]) await field("草稿").fill(text);
  await click("从我的修改里学习");
  await sees("成了规则");
  assert.ok(rules() > before);
});

test("the forge counts what is held out, and claims no blind spot by chance", { skip }, async (t) => {
  const { page, click, sees, tab } = await withLayer(t, "judgment", (world) => {
    const { id } = run(world, "judgment/add", { quote: "能做完", category: "招聘" });
    run(world, "judgment/resolve", { id, verdict: "hit", actual: "做完了" });
    multiply(world, "judgment", "judgments", ({ judgment, outcomes: [outcome] }) =>
      Array.from({ length: 25 }, (_, nth) => ({
        asked: false,
        judgment: { ...judgment, quote: `第${nth}件事能做完`, category: "排期", heldOut: nth > 22 },
        outcomes: [nth % 2 ? outcome : { ...outcome, verdict: "miss", why: "低估了" }],
      })),
    );
    hear(world, "以后都给我表格");
  });
  await tab("判断");
  await sees("另有 2 个留作回测");
  await sees("48%");
  assert.equal(await page.getByText("盲区").count(), 0);
  await click("关闭并删除");
  await sees("会留在「规则」里");
});

test("a deleted rule is named in words, and the description's switch says what is sent", { skip }, async (t) => {
  const { page, field, sees, tab } = await opened(t, (world) => {
    world.learnSample();
    world.liltloom("delete", world.liltloom("list").find((it) => it.featureKey.includes(":words:")).id);
  });
  await tab("规则");
  await field("状态").selectOption("已删除");
  await sees("用词：");
  assert.equal(await page.getByText("zh:").count(), 0);
  await tab("高阶");
  await sees("整篇交给模型");
});

test("searches find part of a word and say how many more there are", { skip }, async (t) => {
  const { page, click, field, sees, tab } = await withLayer(t, "context", (world) => {
    turnOn(world, "memory");
    run(world, "memory/add", { text: "主库是 PostgreSQL" });
    run(world, "memory/add", { text: "周五不发版" });
    const messages = Array.from({ length: 15 }, (_, nth) => ({ role: "user", text: essay(nth) }));
    run(world, "context/compress", { sessionId: "s1", summary: "闲聊。", messages });
  });
  await tab("上下文");
  await field("搜索摘要和原文").fill("故乡");
  await sees("8 / 12");
  await click("显示更多");
  assert.equal(await page.getByRole("button", { name: "原文" }).count(), 12);
  await tab("记忆");
  await field("搜索").fill("Postgre");
  await page.locator(".items .prose", { hasText: "周五" }).waitFor({ state: "detached" });
  await sees("PostgreSQL", page.locator(".items"));
  const file = {
    name: "MEMORY.md",
    mimeType: "text/markdown",
    buffer: Buffer.from("- 数据库的密码是 Fake-Pass-0000\n- 测试跑在华东机房\n"),
  };
  await page.getByLabel("选择记忆文件").setInputFiles(file);
  await sees("不导入：数据库的密码是");
  assert.equal(await page.getByText("Fake-Pass").count(), 0);
});

test("on a phone a new rule has the whole width, and a layer stands back until it is on", { skip }, async (t) => {
  const prepare = (world) => world.liltloom("learn", SAMPLE) && turnOn(world, "memory");
  const { page, field, tab } = await opened(t, prepare, { viewport: { width: 375, height: 700 } });
  await tab("规则");
  assert.ok((await field("新规则").boundingBox()).width > 280);
  await page.locator("#tab-judgment.off").waitFor();
  assert.deepEqual(await page.locator("[role=tab].off").allTextContents(), ["判断", "上下文", "陪伴"]);
  assert.equal(await page.getByRole("tab").nth(6).textContent(), "记忆");
});
