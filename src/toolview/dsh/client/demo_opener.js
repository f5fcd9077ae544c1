// The demo's second plugin. dsh has no URL for a session, so this opens the bundled one.

/** @import { Sessions } from "./types.js" */

/** @param {string} sessionId */
export function createOpener(sessionId) {
  return {
    inject: ["sessions", "uiWorkspace"],
    /** @param {{sessions: Sessions, uiWorkspace: {openSession(id: string): void}, effect(setup: () => () => void): void}} ctx */
    apply(ctx) {
      let opened = false;
      const openOnceListed = () => {
        if (opened || !(sessionId in ctx.sessions.list.getSnapshot().byId)) return;
        opened = true;
        ctx.uiWorkspace.openSession(sessionId);
      };
      ctx.effect(() => ctx.sessions.list.subscribe(openOnceListed));
      openOnceListed();
    },
  };
}
