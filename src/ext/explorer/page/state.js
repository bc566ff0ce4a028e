// What the views share: what is selected, and the last status.

import { Refusal } from "./rpc.js";

/** @import { Place, Status, World } from "./protocol.js" */

export const state = {
  /** @type {Status | null} */
  status: null,
  /** @type {World} */
  world: "simulation",
  /** @type {string | null} */
  selected: null,
  /** The selection was made outside the tree, which should now scroll to it. */
  reveal: false,
  /** @type {Place | null} The field whose history is shown. */
  watched: null,
  /** Asks the program again at once. */
  refresh() {},
};

export const writable = () => state.status?.read_only === null;

/**
 * @param {string | null} entity
 * @param {boolean} [reveal]
 */
export function select(entity, reveal = true) {
  state.selected = entity;
  state.reveal = reveal;
  state.refresh();
}

/**
 * Does what the user asked for, and shows in `fault` why it could not be done.
 * @param {Element} fault
 * @param {() => Promise<unknown>} work
 */
export async function act(fault, work) {
  try {
    await work();
    fault.textContent = "";
    return true;
  } catch (error) {
    fault.textContent = error instanceof Error ? error.message : String(error);
    return false;
  } finally {
    state.refresh();
  }
}

/**
 * Gives a refusal as a value. A lost connection still throws, and the page as a whole shows it.
 * @template Result
 * @param {Promise<Result>} answer
 * @returns {Promise<Result | Refusal>}
 */
export function orRefusal(answer) {
  return answer.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
}
