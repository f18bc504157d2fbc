// Numbers and boards as text, and text as numbers.

const [FEWEST_DIGITS, MOST_DIGITS] = [7, 18];
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @type {Record<Direction, string>} */
export const ARROWS = { left: "←", right: "→", up: "↑", down: "↓" };

/** @param {number} number @returns {string} */
export const whole = (number) => WHOLE.format(number);
/** @param {number} share @returns {string} */
export const percent = (share) => PERCENT.format(share);
/** @param {number} number @returns {string} */
export const compact = (number) => COMPACT.format(number);

/** @param {number} number @param {number} [digits] Significant ones. @returns {string} */
export function precise(number, digits = FEWEST_DIGITS) {
  const size = Math.abs(number);
  const text =
    size >= 10 ** (digits + 3) || (size > 0 && size < 1e-3)
      ? number.toExponential(digits - 2)
      : number.toLocaleString("en", {
          minimumSignificantDigits: digits,
          maximumSignificantDigits: digits,
          trailingZeroDisplay: "stripIfInteger",
        });
  return text.replace("-", "−");
}

/** The digits with which values that differ read differently. @param {number[]} values @returns {number} */
export function digitsToTellApart(values) {
  const count = (/** @type {unknown[]} */ items) => new Set(items).size;
  let digits = FEWEST_DIGITS;
  while (digits < MOST_DIGITS && count(values.map((value) => precise(value, digits))) < count(values)) digits++;
  return digits;
}

/** @param {Rows} rows @returns {string} */
export const boardText = (rows) => rows.map((row) => row.join(" ")).join(" / ");

/** At most four characters: `512`, `2k` or `128k`. @param {number} tile @returns {string} */
export function shortTile(tile) {
  const power = Math.floor(Math.log2(tile) / 10);
  return tile / 1024 ** power + ["", "k", "M", "G", "T", "P"][power];
}

/** @param {number} row @param {number} column Both from 0. @returns {string} */
export const place = (row, column) => `row ${row + 1}, column ${column + 1}`;

/** The positions that the weights' own numbers are for, and then each phase's. @param {Weights} weights @returns {string[]} */
export function phaseNames({ phases = [] }) {
  const rules = phases.map(
    ({ when }) => `${when.tiles > 1 ? `${when.tiles} different tiles` : "a tile"} of ${when.at_least} or more`,
  );
  return [rules.length ? "earlier positions" : "all positions", ...rules];
}

/** Reads a count such as `1e6`, `10k`, `10_000` or `10,000`. Other text is left as it is. @param {string} text @returns {Entry} */
export function entry(text) {
  const number = read(/^[1-9]\d{0,2}(,\d{3})+$/.test(text.trim()) ? text.replaceAll(",", "") : text);
  return Number.isFinite(number) ? number : text.trim();
}

/** Reads a number that may have decimals, or throws why not. @param {string} text @returns {number} */
export function decimal(text) {
  const number = read(text);
  if (Number.isFinite(number)) return number;
  if (text.includes(",")) throw new Error("a comma can mean decimals or thousands: write 2.5 or 2500");
  if (text.trim() === "") throw new Error("this is empty, and needs a number");
  throw new Error(Number.isNaN(number) ? `${text.trim()} is not a number` : "this number is too large");
}

/** @param {string} text @returns {number} */
function read(text) {
  const plain = text.trim().replace("−", "-").replaceAll("_", "").replace(/k$/i, "e3").replace(/m$/i, "e6");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : NaN;
}

/** @param {number} value @param {[number, number] | null} ends @param {(number: number) => string} write @returns {string} */
export const withInterval = (value, ends, write) =>
  `${write(value)} ${ends ? `(${ends.map(write).join(" to ")})` : "(no interval)"}`;
