// 高阶: the user's own prose, the model route, the budget, and what is private.

import { call } from "./api.js";
import { budget } from "./budget.js";
import { h } from "./dom.js";
import { connecting } from "./first-run.js";
import { privacy } from "./privacy.js";
import { prose } from "./prose.js";
import { analysis, route } from "./route.js";

/** @import { Tab } from "./types.js" */

/** @type {Tab} */
export async function advanced(refresh) {
  const status = await call("status/read");
  const [own, routing, analysing, shares] = await Promise.all([
    prose(status, refresh),
    route(refresh),
    analysis(status.settings.analysisEnabled, refresh),
    budget(status.shares, refresh),
  ]);
  const beside = h("div", "stack wide", await connecting(refresh), analysing, privacy(status.privacy, refresh));
  return [own, routing, h("div", "columns top-aligned", beside, shares)];
}
