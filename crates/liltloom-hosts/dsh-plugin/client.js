// The browser half: a bar above the input while a style is in use, and Liltloom's page as a settings tab.

/** @import { Activation, BrowserContext, Json, Reply } from "./types.js" */

window.__ModuleLoader__.load({
  id: "liltloom-dsh",
  factory(load) {
    const { createElement, useEffect, useState } = load("react");
    const SLOT = "conversation.input.dock";
    const TAB = "settings.plugins.tab";
    // A terminal may turn the style on or off, and nothing tells the page.
    const POLL_MS = 2_000;
    const BAR = { display: "flex", justifyContent: "center", alignItems: "center", gap: 8, padding: 4, fontSize: 12 };
    const BUTTON = { font: "inherit", color: "inherit", background: "none", border: "1px solid", borderRadius: 6 };

    const FRAME = { width: "100%", height: "calc(100vh - 260px)", minHeight: 420, border: 0, borderRadius: 12 };
    const isEnglish = () => (document.documentElement.lang || navigator.language).startsWith("en");

    /** @param {Activation} activation @returns {{ state: string, stop: string }} */
    function words({ scope, packet, hint }) {
      const help = hint ? ` · ${hint}` : "";
      const [rules, lasts] = [packet.selectedPreferenceIds.length, scope === "session"];
      return isEnglish()
        ? {
            state: `Liltloom · ${rules} ${rules === 1 ? "rule" : "rules"} · ${lasts ? "this conversation" : "the next response"}${help}`,
            stop: "Stop",
          }
        : { state: `语织 · ${rules} 条规则 · ${lasts ? "本会话" : "下一次回复"}${help}`, stop: "停用" };
    }

    return {
      inject: ["connection", "slots"],
      /** @param {BrowserContext} ctx @returns {void} */
      apply(ctx) {
        /** A release has either a route or a channel for us. */
        let hasRoute = true;
        /** @param {string} op @param {Json} params @returns {Promise<Reply>} */
        const send = async (op, params) => {
          const post = {
            method: "POST",
            headers: { "content-type": "application/json" },
            body: JSON.stringify({ op, params }),
          };
          const routed = hasRoute ? await fetch("/api/liltloom", post) : undefined;
          if (routed?.ok) return routed.json();
          const reply = await ctx.get("connection").rpc.call("/liltloom", op, params);
          hasRoute = false;
          return reply;
        };
        /** @param {string} op @param {Json} params @returns {Promise<unknown>} */
        const call = (op, params) =>
          send(op, params).then(
            (reply) => (reply.ok ? reply.value : null),
            () => null,
          );

        /** @param {{ sessionId: string }} props @returns {unknown} */
        function StatusBar({ sessionId }) {
          const [activation, setActivation] = useState(/** @type {Activation | null} */ (null));
          useEffect(() => {
            let isShown = true;
            const refresh = async () => {
              if (document.hidden) return;
              const read = await call("activation/read", { sessionId });
              if (isShown) setActivation(/** @type {Activation | null} */ (read));
            };
            const timer = setInterval(refresh, POLL_MS);
            void refresh();
            return () => {
              isShown = false;
              clearInterval(timer);
            };
          }, [sessionId]);
          if (activation === null) return null;

          const { state, stop } = words(activation);
          const onClick = async () => (await call("activation/deactivate", { sessionId })) && setActivation(null);
          const button = createElement("button", { type: "button", style: BUTTON, onClick }, stop);
          return createElement("div", { role: "status", style: BAR, "data-liltloom-active": "" }, state, button);
        }

        /** @returns {unknown} */
        function Page() {
          const [served, setServed] = useState(/** @type {{ url: string } | null | undefined} */ (undefined));
          useEffect(() => {
            void call("page/serve", { origin: `${location.protocol}//${location.host}` }).then((it) =>
              setServed(/** @type {typeof served} */ (it)),
            );
          }, []);
          if (served === null)
            return isEnglish()
              ? "Liltloom does not answer: run liltloom doctor."
              : "语织没有响应：请运行 liltloom doctor。";
          const src = served?.url.replace(/lang=\w+/, isEnglish() ? "lang=en" : "lang=zh");
          return src
            ? createElement("iframe", { src, title: "Liltloom", allow: "clipboard-write", style: FRAME })
            : null;
        }

        ctx.slots.inject(SLOT, () => ctx.slots.register({ name: SLOT, id: "liltloom", order: 30 }, StatusBar));
        const label = isEnglish() ? "Liltloom" : "语织";
        ctx.slots.inject(TAB, () => ctx.slots.register({ name: TAB, id: "liltloom", order: 30, label }, Page));
      },
    };
  },
});
