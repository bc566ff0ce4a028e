// Calls the program. Calls that are made together go in one batch, and so see one moment.

/** @import { Methods } from "./protocol.js" */
/** @typedef {{ id: number, result?: unknown, error?: { code: number, message: string, data?: { column?: number } } }} Answer */
/** @typedef {{ method: string, params: unknown, resolve(result: unknown): void, reject(fault: Error): void }} Call */

export const token = new URLSearchParams(location.search).get("token") ?? "";
const largestBatch = 32;

/** The program answered, and said no. */
export class Refusal extends Error {
  /** @param {NonNullable<Answer["error"]>} error */
  constructor({ code, message, data }) {
    super(message);
    this.code = code;
    this.column = data?.column;
  }
}

/** There was no answer. `status` is HTTP's, or 0. */
export class Unreachable extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @type {Call[]} */
const waiting = [];

/**
 * @param {Call[]} calls
 * @returns {Promise<Answer[]>}
 */
async function post(calls) {
  const response = await fetch("rpc", {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(calls.map(({ method, params }, id) => ({ jsonrpc: "2.0", id, method, params }))),
    signal: AbortSignal.timeout(30_000),
  });
  if (!response.ok) throw new Unreachable(response.status, await response.text());
  return response.json();
}

/** @param {Call[]} calls */
async function send(calls) {
  try {
    for (const { id, result, error } of await post(calls)) {
      if (error) calls[id]?.reject(new Refusal(error));
      else calls[id]?.resolve(result);
    }
  } catch (fault) {
    const reason = fault instanceof Unreachable ? fault : new Unreachable(0, "The program does not answer.");
    for (const each of calls) each.reject(reason);
  }
}

function flush() {
  while (waiting.length > 0) send(waiting.splice(0, largestBatch));
}

/**
 * @template {keyof Methods} Method
 * @param {Method} method
 * @param {Methods[Method][0]} params
 * @returns {Promise<Methods[Method][1]>}
 */
export function call(method, params) {
  return new Promise((resolve, reject) => {
    if (waiting.push({ method, params, resolve, reject }) === 1) queueMicrotask(flush);
  });
}
