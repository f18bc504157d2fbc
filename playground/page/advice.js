// Advice for a game that is played elsewhere: the board after the move, with a button for each tile that can appear.

import { slideBoard } from "./board.js";
import { make } from "./dom.js";
import { boardText, place } from "./format.js";

/** @import { Game } from "./game.js" */

const SLIDE_MILLISECONDS = 200;

/** @param {HTMLElement} board @param {Game} game @param {Rows} before @param {Direction} direction @param {Rows} rows @returns {void} */
export function askForSpawn(board, game, before, direction, rows) {
  slideBoard(board, before, direction, rows, SLIDE_MILLISECONDS);
  [board.role, board.ariaLabel] = ["group", `Board after the move: ${boardText(rows)}`];
  const tiles = game.player?.rules.spawn.split(",").map((odds) => parseInt(odds)) ?? [];
  rows.flat().forEach((value, cell) => {
    const where = place(Math.floor(cell / rows[0].length), cell % rows[0].length);
    const choices = (value ? [] : tiles).map((tile) => {
      const choice = make("button", { "aria-label": `${tile} at ${where}` }, String(tile));
      choice.addEventListener("click", ({ detail, pointerType }) => {
        // The second click of a double click would land on the next board. Quick taps in one place count up too.
        if (detail < 2 || pointerType === "touch") game.report(direction, cell, tile);
      });
      return choice;
    });
    if (choices.length) board.children[cell].append(make("span", { class: "spawns" }, ...choices));
  });
}
