// A small 2048 bot of the kind that many people write. docs/own-bot.md tunes it in two ways.
//
//   node bot.mjs                     reads a board on each line of standard input, and writes its move
//   node bot.mjs GAMES [best.json]   plays on its own, with its own numbers or with those of a tuned weights file

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

/** Sixteen tile values in reading order. @typedef {number[]} Board */

const numbers = {
  matrix: [6, 5, 4, 1, 5, 4, 1, 0, 4, 1, 0, -1, 1, 0, -1, -2],
  empty: 50,
  rough: 1,
  lost: 10000,
};

/** For each direction, the cells of each line, from the side that tiles slide to. */
const LINES = {
  left: [0, 4, 8, 12].map((cell) => [cell, cell + 1, cell + 2, cell + 3]),
  right: [0, 4, 8, 12].map((cell) => [cell + 3, cell + 2, cell + 1, cell]),
  up: [0, 1, 2, 3].map((cell) => [cell, cell + 4, cell + 8, cell + 12]),
  down: [0, 1, 2, 3].map((cell) => [cell + 12, cell + 8, cell + 4, cell]),
};

/** @param {Board} board @returns {number} */
function evaluate(board) {
  let value = 0;
  for (let cell = 0; cell < 16; cell++) {
    value += board[cell] === 0 ? numbers.empty : numbers.matrix[cell] * board[cell];
    if (cell % 4 < 3) value -= numbers.rough * Math.abs(board[cell] - board[cell + 1]);
    if (cell < 12) value -= numbers.rough * Math.abs(board[cell] - board[cell + 4]);
  }
  return value;
}

/** @param {Board} board @param {number[][]} lines @returns {{ after: Board, points: number } | null} */
function slide(board, lines) {
  const after = board.slice();
  let [points, moved] = [0, false];
  for (const line of lines) {
    let [count, last] = [0, 0];
    for (let place = 0; place < 4; place++) {
      const tile = board[line[place]];
      if (tile === 0) continue;
      after[line[place]] = 0;
      moved ||= tile === last || count < place;
      if (tile === last) {
        after[line[count - 1]] = 2 * tile;
        points += 2 * tile;
      } else {
        after[line[count++]] = tile;
      }
      last = tile === last ? 0 : tile;
    }
  }
  return moved ? { after, points } : null;
}

/** @param {Board} board @returns {number} */
function leaf(board) {
  const isOpen = board.some(
    (tile, cell) => tile === 0 || (cell % 4 < 3 && tile === board[cell + 1]) || tile === board[cell + 4],
  );
  return evaluate(board) - (isOpen ? 0 : numbers.lost);
}

/** The mean over every new tile, with `depth` more moves to follow. @param {Board} board @param {number} depth @returns {number} */
function expect(board, depth) {
  let [total, cells] = [0, 0];
  for (let cell = 0; cell < 16; cell++) {
    if (board[cell] !== 0) continue;
    for (let tile = 2; tile <= 4; tile += 2) {
      board[cell] = tile;
      total += (tile === 2 ? 0.9 : 0.1) * (depth === 0 ? leaf(board) : choose(board, depth).value);
    }
    board[cell] = 0;
    cells++;
  }
  return total / cells;
}

const MOVES = Object.entries(LINES);

/** @param {Board} board @param {number} depth @returns {{ move: number, value: number }} */
function choose(board, depth = 2) {
  let [move, value] = [-1, -Infinity];
  for (let index = 0; index < 4; index++) {
    const slid = slide(board, MOVES[index][1]);
    const found = slid ? expect(slid.after, depth - 1) : -Infinity;
    if (found > value) [move, value] = [index, found];
  }
  return { move, value: move < 0 ? leaf(board) : value };
}

/** @param {() => number} random @returns {number} The score of one game. */
function play(random) {
  /** @param {Board} board @returns {Board} */
  const spawn = (board) => {
    const empty = [...board.keys()].filter((cell) => board[cell] === 0);
    return board.with(empty[Math.floor(random() * empty.length)], random() < 0.9 ? 2 : 4);
  };
  for (let board = spawn(spawn(Array(16).fill(0))), score = 0; ;) {
    const { move } = choose(board);
    const slid = move < 0 ? null : slide(board, MOVES[move][1]);
    if (!slid) return score;
    [board, score] = [spawn(slid.after), score + slid.points];
  }
}

const [games, file] = process.argv.slice(2);
if (file) {
  const { terms, loss } = JSON.parse(readFileSync(file, "utf8"));
  const [matrix, empty, rough] = [terms[0].weights.flat(), terms[1].weight, terms[2].weight];
  Object.assign(numbers, { matrix, empty, rough, lost: loss.penalty });
}
if (games) {
  // Park and Miller's generator, so that the games are the same every time.
  let state = 2048;
  const scores = Array.from({ length: Number(games) }, () =>
    play(() => (state = (state * 48271) % 2147483647) / 2147483647),
  );
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  const variance = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / (scores.length - 1);
  console.log(`${mean.toFixed(0)} ± ${(1.96 * Math.sqrt(variance / scores.length)).toFixed(0)}`);
} else {
  for await (const line of createInterface({ input: process.stdin })) {
    const { board, parameters } = JSON.parse(line);
    Object.assign(numbers, parameters);
    console.log(MOVES[choose(board.flat()).move][0]);
  }
}
