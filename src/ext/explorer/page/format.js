// Numbers and names, as the page writes them.

/** @param {number} number */
export const whole = (number) => number.toLocaleString("en", { maximumFractionDigits: 0 });

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export const counted = (count, one, many) => `${whole(count)} ${count === 1 ? one : many}`;

/**
 * @param {number} number
 * @param {string[]} units Each is a thousand of the one before.
 */
function scaled(number, units) {
  const step = Math.min(Math.max(Math.floor(Math.log10(number) / 3), 0), units.length - 1);
  return `${Number((number / 1000 ** step).toPrecision(3))} ${units[step]}`;
}

/** @param {number} count */
export const bytes = (count) => scaled(count, ["B", "KB", "MB", "GB"]);

/** @param {number} microseconds */
export const duration = (microseconds) => scaled(Math.round(microseconds * 10) / 10, ["µs", "ms", "s"]);

/** @param {{ entity: string | null, name: string | null }} row */
export const label = ({ entity, name }) => name || entity || "";
