// Draws the READMEs' pictures from the built-in samples. After `tests/run`: node tests/hosts/portrait-picture.js

import { join } from "node:path";

import { visit } from "./browser.js";
import { World } from "./world.js";

for (const language of ["zh", "en"]) {
  const leaving = [];
  const world = new World({ after: (hook) => leaving.push(hook) });
  world.learnSample(language);
  const { page, click, sees } = await visit(world, { viewport: { width: 1120, height: 1400 } });
  if (language === "en") await click("English").then(() => sees("Your voice"));
  await page.mouse.move(0, 0);
  const { y, height } = await page.locator(".portrait > .columns").boundingBox();
  const clip = { x: 0, y: 0, width: 1120, height: y + height + 14 };
  await page.screenshot({ path: join(import.meta.dirname, `../../docs/portrait-${language}.png`), clip });
  await leaving.pop()();
}
