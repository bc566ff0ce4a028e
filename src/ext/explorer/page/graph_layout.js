// Places a graph without cycles from the top down, so that no edge or label crosses a box.
// Boxes take the even rows. An edge has a bend in each row that it passes, and its label at the last.

/** @typedef {{ width: number, row: number, x: number, above: Slot[] }} Slot */
/** @typedef {{ from: number, to: number, labelWidth: number }} Edge */

const gap = 18;

/**
 * Leaves out each edge whose order follows from others.
 * @template {{ from: number, to: number }} Link
 * @param {Link[]} edges In the order of their `to`. Each goes from an earlier box to a later one.
 */
export function withoutImplied(edges) {
  // For each box, a bit for each that it waits for: by one edge, and by several.
  const [direct, indirect] = /** @type {[bigint[], bigint[]]} */ ([[], []]);
  for (const { from, to } of edges) {
    direct[to] = (direct[to] ?? 0n) | (1n << BigInt(from));
    indirect[to] = (indirect[to] ?? 0n) | (direct[from] ?? 0n) | (indirect[from] ?? 0n);
  }
  return edges.filter(({ from, to }) => (((indirect[to] ?? 0n) >> BigInt(from)) & 1n) === 0n);
}

/**
 * Puts each slot as near below those that lead to it as the others allow.
 * @param {Slot[]} row
 */
function arrange(row) {
  const wishes = row
    .map((slot) => ({ slot, x: slot.above.reduce((sum, each) => sum + each.x, 0) / (slot.above.length || 1) }))
    .sort((a, b) => a.x - b.x);
  let [edge, pushed] = [-Infinity, 0];
  for (const { slot, x } of wishes) {
    slot.x = Math.max(x, edge + slot.width / 2);
    edge = slot.x + slot.width / 2 + gap;
    pushed += slot.x - x;
  }
  for (const slot of row) slot.x -= pushed / row.length;
}

/**
 * @param {number[]} widths Of the boxes.
 * @param {Edge[]} edges In the order of their `to`. Each goes from an earlier box to a later one.
 * @returns {{ boxes: Slot[], routes: Slot[][], width: number, rows: number }} A route has both of its ends.
 */
export function layOut(widths, edges) {
  /** @type {Slot[]} */
  const boxes = widths.map((width) => ({ width, row: 0, x: 0, above: [] }));
  const box = (/** @type {number} */ index) => /** @type {Slot} */ (boxes[index]);
  for (const { from, to } of edges) box(to).row = Math.max(box(to).row, box(from).row + 2);

  const slots = [...boxes];
  const routes = edges.map(({ from, to, labelWidth }) => {
    const route = [box(from)];
    for (let row = box(from).row + 1; row < box(to).row; ++row) {
      const bend = { width: row === box(to).row - 1 ? labelWidth : 0, row, x: 0, above: route.slice(-1) };
      route.push(bend);
      slots.push(bend);
    }
    box(to).above.push(...route.slice(-1));
    return [...route, box(to)];
  });

  /** @type {Slot[][]} */
  const rows = [];
  for (const slot of slots) {
    rows[slot.row] ??= [];
    rows[slot.row]?.push(slot);
  }
  for (const row of rows) arrange(row);
  const left = slots.reduce((least, slot) => Math.min(least, slot.x - slot.width / 2), Infinity) - gap;
  for (const slot of slots) slot.x -= left;
  const width = slots.reduce((most, slot) => Math.max(most, slot.x + slot.width / 2), 0) + gap;
  return { boxes, routes, width, rows: rows.length };
}
