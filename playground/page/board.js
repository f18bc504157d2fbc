// Draws boards, and slides their tiles.

import { make, styled } from "./dom.js";
import { boardText, shortTile } from "./format.js";

/** Larger tiles share the last colour. */
const COLOURS = 15;
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {HTMLElement} board @param {unknown[][]} rows @param {HTMLElement[]} cells @returns {HTMLElement} */
export function layOut(board, rows, cells) {
  board.replaceChildren(...cells);
  return styled(board, { rows: rows.length, columns: rows[0].length });
}

/** Shows a board with no motion. @param {HTMLElement} board @param {Rows} rows @returns {HTMLElement} */
export function drawBoard(board, rows) {
  return layOut(
    board,
    rows,
    rows.flat().map((value) => make("span", { class: "cell" }, value ? tile(value) : "")),
  );
}

/** @param {Rows} rows @returns {HTMLElement} */
export function miniBoard(rows) {
  const board = drawBoard(make("span", { class: "board mini", role: "img", "aria-label": boardText(rows) }), rows);
  board.querySelectorAll(".tile").forEach((tile) => (tile.textContent = shortTile(Number(tile.textContent))));
  return board;
}

/** @param {number} value @returns {HTMLElement} */
function tile(value) {
  const [text, rank] = [String(value), Math.min(Math.round(Math.log2(value)), COLOURS)];
  return styled(make("span", { class: "tile", "data-rank": String(rank) }, text), {
    digits: Math.max(text.length, 2.6),
  });
}

/**
 * Shows `rows`, with the tiles coming from where they lay `before` the move.
 * @param {HTMLElement} board @param {Rows} before @param {Direction} direction @param {Rows} rows
 * @param {number} duration In milliseconds. @returns {void}
 */
export function slideBoard(board, before, direction, rows, duration) {
  drawBoard(board, rows);
  if (STILL.matches) return;
  const [cells, values, newValues] = [[...board.children], before.flat(), rows.flat()];
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const targets = destinations(before, direction);
  cells.forEach((cell, to) => {
    const sources = [...targets].filter(([, target]) => target === to).map(([from]) => from);
    const settled = cell.firstElementChild;
    for (const from of sources) {
      const isMerged = values[from] !== newValues[to];
      const moving = isMerged ? cell.insertBefore(tile(values[from]), settled) : settled;
      const translate = [`${boxes[from].x - boxes[to].x}px ${boxes[from].y - boxes[to].y}px`, "0 0"];
      const slide = moving?.animate({ translate }, { duration, easing: "ease-out" });
      if (isMerged) slide?.addEventListener("finish", () => moving?.remove());
    }
    if (sources.length !== 1) {
      const scale = sources.length ? [0, 1.12, 1] : [0, 1];
      settled?.animate({ scale }, { duration, delay: duration * 0.7, fill: "backwards" });
    }
  });
}

/** The cell that each tile's cell slides to. @param {Rows} rows @param {Direction} direction @returns {Map<number, number>} */
function destinations(rows, direction) {
  const [values, targets] = [rows.flat(), new Map()];
  const across = rows.map((row, index) => row.map((_, column) => index * row.length + column));
  const lines =
    direction === "left" || direction === "right"
      ? across
      : across[0].map((_, column) => across.map((row) => row[column]));
  for (const line of lines) {
    if (direction === "right" || direction === "down") line.reverse();
    let [filled, mergeable] = [0, 0];
    for (const cell of line.filter((cell) => values[cell])) {
      const merges = values[cell] === mergeable;
      targets.set(cell, line[merges ? filled - 1 : filled++]);
      mergeable = merges ? 0 : values[cell];
    }
  }
  return targets;
}
