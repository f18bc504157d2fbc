// The search tree of the position on the board, fetched a level at a time.

import { ask } from "./api.js";
import { miniBoard } from "./board.js";
import { make, part } from "./dom.js";
import { Problem } from "./fields.js";
import { ARROWS, boardText, digitsToTellApart, percent, place, precise } from "./format.js";

/** @import { Game } from "./game.js" */
/** @typedef {(list: HTMLElement, path: number[]) => Promise<void>} Unfold */

/** @type {Record<Branch["basis"], string>} */
const BASES = {
  mean: "chance: mean of its spawns",
  worst: "chance: its worst spawn",
  best: "max: its best move",
  floor: "max: raised to the floor",
  lost: "lost: valued by the loss rule",
  leaf: "leaf",
  cutoff: "leaf: too unlikely for the cutoff",
  margin: "leaf: beyond the margin",
};

/** @param {Weights} weights @returns {string} */
function leafValue({ network, search }) {
  const value = network ? "the points on the way, plus the network's value" : "the sum of the terms";
  if (search?.leaf !== "after-spawn") return value;
  return `${value}, ${search.chance === "worst" ? "after its worst spawn" : "as a mean over its spawns"}`;
}

/** @param {Game} game @returns {void} */
export function treePanel(game) {
  const problem = new Problem("tree-problem");
  let [controller, shown] = [new AbortController(), { board: "", weights: {} }];
  part("tree-nodes").addEventListener("keydown", (event) => {
    const details = event.target instanceof Element && event.target.matches("summary") && event.target.parentElement;
    if (!details || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    details.toggleAttribute("open", event.key === "ArrowRight");
    event.preventDefault();
  });
  game.addEventListener("change", () => {
    part("tree-state").textContent = game.isPlaying ? "pause to see this position's" : "of this position";
    part("tree-nodes").ariaBusy = String(game.isPlaying || !game.frame?.analysis);
    if (game.isPlaying || !game.frame?.analysis || !game.player) return;
    const root = { board: boardText(game.frame.rows), weights: game.player.weights };
    if (root.board === shown.board && root.weights === shown.weights) return;
    controller.abort();
    [controller, shown] = [new AbortController(), root];
    const { signal } = controller;
    /** @type {Unfold} */
    const unfold = async (list, path) => {
      /** @param {{ branches: Branch[] }} answer @returns {void} */
      const take = ({ branches }) => {
        const values = branches.map(({ value }) => value);
        const digits = digitsToTellApart(branches[0]?.direction ? values : []);
        const nodes = branches.map((branch, index) => {
          const basis = BASES[branch.basis] + (branch.basis === "leaf" ? `: ${leafValue(root.weights)}` : "");
          return node(branch.basis, line(branch, basis, digits), [...path, index], unfold);
        });
        if (branches[0]?.direction) nodes[values.indexOf(Math.max(...values))].classList.add("best");
        list.replaceChildren(...(nodes.length ? nodes : [make("p", { class: "note" }, "There is no move.")]));
      };
      problem.clear();
      list.replaceChildren(make("p", { class: "note" }, "Searching…"));
      await ask({ ask: "tree", ...root, path }, take, signal).catch((error) => {
        list.replaceChildren();
        problem.show(error);
      });
    };
    unfold(part("tree-nodes"), []);
  });
}

/** @param {Branch["basis"]} basis @param {HTMLElement[]} cells @param {number[]} path @param {Unfold} unfold @returns {HTMLElement} */
function node(basis, cells, path, unfold) {
  if (!["mean", "worst", "best", "floor"].includes(basis)) {
    return make("div", { class: "node" }, make("div", { class: "line" }, ...cells));
  }
  const list = make("div", { class: "children" });
  const details = make("details", { class: "node" }, make("summary", { class: "line" }, ...cells), list);
  details.addEventListener("toggle", () => details.open && !list.hasChildNodes() && unfold(list, path));
  return details;
}

/** @param {Branch} branch @param {string} basis @param {number} digits @returns {HTMLElement[]} */
function line({ direction, spawn, rows, value }, basis, digits) {
  const board = miniBoard(rows);
  let title = direction ? `${ARROWS[direction]} ${direction}` : "";
  if (spawn) {
    const [row, column] = [Math.floor(spawn.cell / rows[0].length), spawn.cell % rows[0].length];
    board.children[spawn.cell].classList.add("spawned");
    title = `${rows[row][column]} at ${place(row, column)}`;
  }
  const odds = spawn
    ? make("data", { class: "note odds", value: String(spawn.probability) }, percent(spawn.probability))
    : "";
  return [
    board,
    make("span", { class: "about" }, make("span", { class: "name" }, title), make("span", { class: "note" }, basis)),
    make(
      "span",
      { class: "worth" },
      make("data", { class: "figure", value: String(value) }, precise(value, digits)),
      odds,
    ),
  ];
}
