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

/** @param {number} row @param {number} column Both from 0. @returns {string} */
export const place = (row, column) => `row ${row + 1}, column ${column + 1}`;

/** Reads `1.5`, `1e6`, `10k`, `10_000` and `10,000`. Other text is left as it is. @param {string} text @returns {Entry} */
export function entry(text) {
  const typed = text.trim().replace("−", "-");
  const ungrouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(typed) ? typed.replaceAll(",", "") : typed;
  const plain = ungrouped.replaceAll("_", "").replace(/k$/i, "e3").replace(/m$/i, "e6");
  return plain !== "" && Number.isFinite(Number(plain)) ? Number(plain) : typed;
}
