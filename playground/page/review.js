// The mistakes of a game, each with its board and a way to go there.

import { miniBoard } from "./board.js";
import { make } from "./dom.js";
import { ARROWS, whole } from "./format.js";

/** @import { Game } from "./game.js" */

/** @param {Review} review @param {Course} course The game's. @param {Game} game @returns {HTMLElement[]} */
export function reviewed({ summary, mistakes }, course, game) {
  const moves = course.moves.split(/(?=[a-z])/);
  const items = mistakes.map(({ move, rows, played, better, sentences }) => {
    const show = make("button", { "aria-label": `Show move ${move}` }, "Show");
    show.addEventListener("click", () => game.resume({ ...course, moves: moves.slice(0, move - 1).join("") }, false));
    const heading = `Move ${whole(move)}: ${ARROWS[played]} ${played}, where ${ARROWS[better]} ${better} is better`;
    const words = make(
      "span",
      { class: "about" },
      make("strong", {}, heading),
      make("span", { class: "note" }, sentences.join(" ")),
    );
    return make("div", { class: "mistake" }, miniBoard(rows), words, show);
  });
  return [make("p", {}, summary.join(" ")), ...items];
}
