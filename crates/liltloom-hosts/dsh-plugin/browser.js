// Answers the browser half, by whichever means this DSH has.

/** @import { Child } from "./child.js" */
/** @import { Context, Json, Reply } from "./types.js" */

/** What the status bar and the settings tab need. */
const OPS = ["activation/read", "activation/deactivate", "page/serve"];

/** @param {Context} host @param {Child} child @returns {void} */
export function answerBrowser({ connection }, child) {
  /** @param {string} op @param {Json} params @returns {Promise<Reply>} */
  const answer = async (op, params) => {
    try {
      if (!OPS.includes(op)) throw new Error(`unknown operation: ${op}`);
      return { ok: true, value: await child.call(op, params) };
    } catch (error) {
      return { ok: false, error: { code: "internal", message: String(error), details: {} } };
    }
  };
  if (!connection.fetch) return connection.rpc.handle("/liltloom", answer, { authority: "loopback" });
  connection.fetch.register({
    path: "/api/liltloom",
    methods: ["POST"],
    requestBody: "buffered",
    async fetch(request) {
      const { op, params } = /** @type {{ op: string, params: Json }} */ (await request.json());
      return Response.json(await answer(op, params));
    },
  });
}
