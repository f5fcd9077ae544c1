// JSON-RPC with the host of an MCP App, over postMessage.

/** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
const awaited = new Map();
let lastRequest = 0;

/** @param {object} message */
function post(message) {
  window.parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
}

/**
 * @param {string} method
 * @param {object} params
 * @returns {Promise<any>}
 */
export function askHost(method, params) {
  const id = ++lastRequest;
  post({ id, method, params });
  return new Promise((resolve, reject) => awaited.set(id, { resolve, reject }));
}

/**
 * @param {string} method
 * @param {object} params
 */
export function tellHost(method, params) {
  post({ method, params });
}

/** @param {Record<string, (params: any) => void>} handlers by the method of a notification */
export function listenToHost(handlers) {
  window.addEventListener("message", ({ source, data }) => {
    if (source !== window.parent || data?.jsonrpc !== "2.0") return;
    if (data.method === undefined) settle(data);
    else if (data.id === undefined) handlers[data.method]?.(data.params ?? {});
    // The host's requests, such as a ping or a teardown, want only an answer.
    else post({ id: data.id, result: {} });
  });
}

/** @param {{id: number, result?: unknown, error?: {message: string}}} answer */
function settle({ id, result, error }) {
  const request = awaited.get(id);
  awaited.delete(id);
  if (error) request?.reject(new Error(error.message));
  else request?.resolve(result);
}
