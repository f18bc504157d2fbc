// Fitting weights to another shape, and getting back what they were on one that was left.

import { answerTo } from "./api.js";
import { playAlike } from "./versions.js";

/**
 * @param {Checked} from @param {string} shape @param {Shapes} [left]
 * @returns {Promise<{ checked: Checked, shapes: Shapes, note: string }>} The note says what became of the numbers.
 */
export async function reshaped(from, shape, left = {}) {
  /** @type {Checked} */
  const fitted = await answerTo({ ask: "check", weights: from.weights, shape });
  const [before, after] = [from.rules.shape, fitted.rules.shape];
  if (before === after) return { checked: from, shapes: left, note: "" };
  const { [after]: earlier, ...others } = left;
  const shapes = { ...others, [before]: from.weights };
  if (!earlier) {
    const lists = `The lists of ${fitted.reset?.join(", ")} were made for ${before}, so on ${after} they have their defaults`;
    return { checked: fitted, shapes, note: fitted.reset?.length ? `${lists}. Type ${before} to get them back.` : "" };
  }
  // The default shape may have gone unnamed, and naming it would make another version of the same weights.
  const rules = { ...fitted.weights.rules };
  if (!earlier.rules?.shape) delete rules.shape;
  const back = { ...earlier, search: fitted.weights.search, rules };
  const weights = { ...back, tuned: playAlike(earlier, back) ? earlier.tuned : undefined };
  const note = `These are the terms and numbers that it had on ${after}. Those for ${before} are kept too.`;
  return { checked: await answerTo({ ask: "check", weights }), shapes, note };
}
