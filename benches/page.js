// The page with 10,000 rules, beside the same page with 100. See docs/performance.md.

import { visit } from "../tests/hosts/browser.js";
import { World } from "../tests/hosts/world.js";

const ROUNDS = 9;

const STEPS = {
  "open the rules": ({ tab }) => tab("规则"),
  async search({ page, field }) {
    await field("搜索").fill("第99条");
    await page.locator(".items > li:only-child").waitFor();
  },
  async "lock or unlock"({ page }) {
    const lock = page.getByRole("button", { name: /^(锁定|解锁)$/ });
    const before = await lock.innerText();
    await lock.click();
    await lock.filter({ hasNotText: before }).waitFor();
  },
  async "show evidence"({ click, sees }) {
    await click("依据");
    await sees("历史");
  },
  "open the preview": ({ tab }) => tab("预览"),
  "open the data": ({ tab }) => tab("数据"),
};

const leaving = [];
const pages = [];
for (const rules of [100, 10_000]) {
  const world = new World({ after: (leave) => leaving.push(leave) });
  world.addRules(rules);
  pages.push({ ui: await visit(world), times: new Map(Object.keys(STEPS).map((name) => [name, []])) });
}
for (let round = 0; round < ROUNDS; round++) {
  for (const { ui, times } of pages) {
    await ui.page.reload();
    await ui.tab("检查");
    for (const [name, step] of Object.entries(STEPS)) {
      const began = performance.now();
      await step(ui);
      times.get(name).push(performance.now() - began);
    }
  }
}
for (const name of Object.keys(STEPS)) {
  const [few, many] = pages.map(({ times }) => times.get(name).sort((a, b) => a - b)[ROUNDS >> 1]);
  console.log(
    `${name.padEnd(20)}${few.toFixed(0).padStart(5)} ms${many.toFixed(0).padStart(6)} ms${(many / few).toFixed(2).padStart(7)}x`,
  );
}
for (const leave of leaving) await leave();
