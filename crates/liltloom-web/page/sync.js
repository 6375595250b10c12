// Exchanging changes with the user's other machines.

import { call } from "./api.js";
import { card, field, form, notify, submit } from "./controls.js";
import { h } from "./dom.js";
import { day, t } from "./words.js";

/** @param {() => Promise<void>} refresh @returns {Promise<HTMLElement>} */
export async function syncing(refresh) {
  const [{ sync }, disclosure] = await Promise.all([call("status/read"), call("sync/disclosure")]);
  const folder = h("input", { type: "text", value: sync?.folder ?? "", required: true, spellcheck: "false" });
  const passphrase = h("input", { type: "password", required: true, autocomplete: "off" });
  const run = async () => {
    const request = { folder: folder.value, passphrase: passphrase.value, consentVersion: disclosure.version };
    const { received, erased, ignored } = await call("sync/run", request);
    await refresh();
    const names = Object.keys(ignored).join(", ");
    const passed = names && t(`略过了：${names}。`, ` Passed over: ${names}.`);
    notify(
      t(`已同步：收到 ${received} 项，删除 ${erased} 项。`, `Synced. Received: ${received}. Erased: ${erased}.`) +
        passed,
    );
  };
  const lines = sync
    ? sync.machines.map((it) => `${it.name} · ${day(it.exchangedAt)}`)
    : disclosure.text.split("\n- ").slice(1);
  return card(
    t("同步", "Sync"),
    t(
      "通过网盘或 U 盘里的一个文件夹，让几台机器共用一份画像。",
      "One profile on all your machines, through a folder that you already sync.",
    ),
    lines.map((line) => h("p", "dim", line)),
    form(
      "row fields",
      run,
      field(t("同步文件夹", "Sync folder"), folder),
      field(t("口令", "Passphrase"), passphrase),
      submit(sync ? t("立即同步", "Sync now") : t("同意并同步", "Agree and sync")),
    ),
  );
}
