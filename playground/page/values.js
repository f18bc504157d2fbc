// Each move's value, and each term's share of the board's value.

import { make, part, styled } from "./dom.js";
import { ARROWS, digitsToTellApart, percent, precise } from "./format.js";

/** @import { Game } from "./game.js" */

const DIRECTIONS = /** @type {Direction[]} */ (Object.keys(ARROWS));
/** The bar of the worst legal move. */
const SHORTEST = 0.08;

/** @param {Game} game @returns {void} */
export function valuesPanel(game) {
  const buttons = DIRECTIONS.map((direction) => {
    const button = make("button", { class: "measure", "data-direction": direction, title: `Move ${direction}` });
    button.addEventListener("click", () => game.move(direction));
    return button;
  });
  part("moves").append(...buttons);
  game.addEventListener("change", () => {
    const analysis = game.frame?.analysis;
    part("values").ariaBusy = String(!analysis);
    if (!analysis) return;
    part("depth-shown").textContent = `expected value at depth ${analysis.depth}`;
    part("value-shown").textContent = `this board is worth ${precise(analysis.value)}`;
    DIRECTIONS.forEach((direction, index) => showMove(buttons[index], direction, analysis));
    const total = analysis.terms.reduce((sum, [, value]) => sum + Math.abs(value), 0);
    part("shares").replaceChildren(...analysis.terms.map(([label, value]) => share(label, value, total)));
  });
}

/** @param {HTMLElement} button @param {Direction} direction @param {Analysis} analysis @returns {void} */
function showMove(button, direction, { moves, best }) {
  const values = moves.map(({ value }) => value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const move = moves.find((move) => move.direction === direction);
  const length = !move ? 0 : high > low ? SHORTEST + ((1 - SHORTEST) * (move.value - low)) / (high - low) : 1;
  button.ariaDisabled = String(!move);
  button.classList.toggle("best", direction === best);
  const remark = [direction === best && "best", move?.gained && `+${move.gained}`].filter(Boolean).join(" ");
  const figure = move ? precise(move.value, digitsToTellApart(values)) : "illegal";
  button.replaceChildren(...measure(`${ARROWS[direction]} ${direction}`, length, figure, remark));
}

/** @param {string} label @param {number} value @param {number} total Of all terms, without their signs. @returns {HTMLElement} */
function share(label, value, total) {
  const fraction = total > 0 ? Math.abs(value) / total : 0;
  const cells = measure(label, fraction, precise(value), percent(Math.round(fraction * 100) / 100));
  return make("div", { class: value < 0 ? "measure negative" : "measure", title: label }, ...cells);
}

/** @param {string} name @param {number} length @param {string} figure @param {string} remark @returns {HTMLElement[]} */
function measure(name, length, figure, remark) {
  return [
    make("span", { class: "name" }, name),
    styled(make("span", { class: "bar" }), { length }),
    make("span", { class: "figure" }, figure),
    make("span", { class: "note" }, remark),
  ];
}
