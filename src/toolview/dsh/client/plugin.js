import { Claims, SEAT } from "./claims.js";
import { createSeat } from "./components.js";
import { watchNames } from "./tool_discovery.js";

/** @import { Context } from "./types.js" */

/**
 * The browser half.
 * @param {(name: string) => any} require dsh's module loader
 * @param {{stylesheet: string, hasEngine: boolean}} settings written by the installer
 */
export function createPlugin(require, { stylesheet, hasEngine }) {
  const view = createSeat(require("react"), hasEngine);
  return {
    inject: ["slots", "sessions"],
    /** @param {Context} ctx */
    apply(ctx) {
      // This runs whenever the seat exists, whichever plugin loaded first.
      ctx.slots.inject(SEAT, () => {
        const style = document.head.appendChild(document.createElement("style"));
        style.dataset.toolview = "";
        style.textContent = stylesheet;
        const claims = new Claims(ctx.slots, view);
        const stopWatching = watchNames(ctx.sessions, (name) => claims.claim(name));
        return () => {
          stopWatching();
          claims.dispose();
          style.remove();
        };
      });
    },
  };
}
