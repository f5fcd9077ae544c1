// The host half: starts the Python engine on demand, and serves it behind dsh's own login.
// It hooks nothing in tool execution.

import { EnginePool } from "./pool.js";

const MAX_REQUEST_BYTES = 8 * 1024 * 1024;

export const name = "toolview";

/**
 * @param {any} ctx dsh's plugin context
 * @param {{python?: string}} [config]
 */
export function apply(ctx, config = {}) {
  // Not a top-level inject: the home's patch file also applies to profiles that have no Web shell.
  ctx.inject(["connection"], (/** @type {any} */ web) => {
    const pool = new EnginePool(config.python ?? "python3");
    web.effect(() => () => pool.close());
    web.connection.fetch.register({
      path: "/api/toolview/render",
      methods: ["POST"],
      requestBody: "streaming",
      fetch: (/** @type {Request} */ request) => render(pool, request),
    });
  });
}

/**
 * @param {EnginePool} pool
 * @param {Request} request
 */
async function render(pool, request) {
  const body = await readBody(request);
  if (body === null) return Response.json({ error: "the request is too large" }, { status: 413 });
  try {
    // Outside its strings, where they are escaped, JSON treats line breaks as spaces.
    const answer = await pool.ask(body.replace(/[\r\n]/g, " "));
    const status = answer.startsWith('{"error"') ? 400 : 200;
    return new Response(answer, { status, headers: { "content-type": "application/json" } });
  } catch (error) {
    return Response.json({ error: String(error) }, { status: 503 });
  }
}

/** @param {Request} request */
async function readBody(request) {
  const chunks = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.length;
    // The rest is read and dropped, so that the browser gets the answer and not a broken connection.
    if (size <= MAX_REQUEST_BYTES) chunks.push(chunk);
  }
  return size <= MAX_REQUEST_BYTES ? Buffer.concat(chunks).toString() : null;
}
