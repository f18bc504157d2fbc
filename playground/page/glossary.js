// The words of the terms' summaries that a newcomer cannot guess.

import { make } from "./dom.js";

/** @type {[RegExp, string, string][]} */
const WORDS = [
  [/\bsizes?\b/, "size", "How much a tile counts in this term. An empty cell has size 0, and the tile 128 has size 1."],
  [
    /\bgrowth\b/,
    "growth",
    "A tile's size over that of half the tile. At growth 2, the tiles 64, 128 and 256 have the sizes 0.5, 1 and 2. At growth 1, all tiles count alike.",
  ],
  [
    /gaps are closed/,
    "once gaps are closed",
    "Empty cells are skipped. The line 2 0 2 4 reads as 2 2 4, so its 2s are neighbours.",
  ],
  [/\bper line\b/, "line", "A row read from the left, or a column read from the top."],
  [/\branks?\b/, "rank", "The exponent of a tile: 1 for a 2, 11 for 2048, and 0 for an empty cell."],
];

/** Explains those that a term uses, if any. @param {TermForm} term @returns {HTMLElement | string} */
export function glossary({ summary, parameters }) {
  const text = [summary, ...parameters.flatMap(({ name, summary }) => [name, summary])].join(" ");
  const used = WORDS.filter(([pattern]) => pattern.test(text));
  const entries = used.flatMap(([, word, meaning]) => [make("dt", {}, word), make("dd", {}, meaning)]);
  const heading = make("summary", {}, `What is meant by ${used.map(([, word]) => `“${word}”`).join(", ")}`);
  return used.length ? make("details", { class: "glossary" }, heading, make("dl", { class: "note" }, ...entries)) : "";
}
