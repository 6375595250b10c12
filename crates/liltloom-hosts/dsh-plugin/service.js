// `ctx.styleMemory`, for other plugins: the TypeScript Liltloom's methods, each giving a promise.

/** @import { Child } from "./child.js" */
/** @import { Json, Session } from "./types.js" */

/** @param {Child} child @param {() => Promise<unknown>} settingsChanged */
export function styleMemory(child, settingsChanged) {
  return {
    async status() {
      const status = await child.call("status/read");
      const { observedMessages: learnedMessages, preferenceCount: preferences, exemplarCount: exemplars } = status;
      return { ...status, learnedMessages, preferences, exemplars };
    },
    getSettings: () => child.call("settings/read"),
    /** @param {Json} patch */
    updateSettings: (patch) => child.call("settings/update", { patch }).finally(settingsChanged),
    /** Settles once every message that was sent before it has been learned from. */
    flush: async () => void (await child.call("settings/read")),

    /** @param {Json} [query] */
    query: (query) => child.call("preferences/list", { query }),
    /** @param {Json} [request] */
    compile: (request) => child.call("preview/compile", { request }),
    /** @param {Session} session @param {Json} [request] @param {string} [scope] */
    activate: (session, request, scope) =>
      child.call("activation/activate", {
        sessionId: session.id,
        request: { workspace: session.header.cwd, ...request },
        scope,
      }),
    /** @param {string} sessionId */
    deactivate: async (sessionId) => (await child.call("activation/deactivate", { sessionId })).deactivated,
    /** @param {string} sessionId */
    activation: async (sessionId) => (await child.call("activation/read", { sessionId })) ?? undefined,

    /** @param {string} statement @param {string} [register] @param {string} [workspace] */
    addPreference: (statement, register, workspace) => child.call("preference/add", { statement, register, workspace }),
    /** @param {string} id @param {string} statement */
    editPreference: (id, statement) => child.call("preference/edit", { id, statement }),
    /** @param {string} id @param {{ locked?: boolean, status?: string }} patch */
    setPreferenceState: (id, patch) => child.call("preference/state", { id, ...patch }),
    /** @param {string} id */
    deletePreference: async (id) => (await child.call("preference/delete", { id })).deleted,

    /** @param {string} [register] */
    listExemplars: (register) => child.call("exemplars/list", { register }),
    /** @param {string} id @param {boolean} locked */
    setExemplarState: (id, locked) => child.call("exemplar/state", { id, locked }),
    /** @param {string} id */
    deleteExemplar: async (id) => (await child.call("exemplar/delete", { id })).deleted,
    deleteAllExemplars: async () => (await child.call("exemplars/delete-all")).deleted,

    getSelfDescription: async () => (await child.call("self/read")) ?? undefined,
    /** @param {string} text */
    setSelfDescription: (text) => child.call("self/update", { text }),
    deleteSelfDescription: async () => (await child.call("self/delete")).deleted,

    /** @param {number} [formatVersion] 1 is the TypeScript Liltloom's. */
    exportData: (formatVersion) => child.call("data/export", { formatVersion }),
    /** @param {unknown} data @param {"merge" | "replace"} [mode] */
    importData: (data, mode) => child.call("data/import", { data, mode }),
    clearUserData: () => child.call("data/clear", { confirmation: "DELETE" }),
  };
}
