// Whole games on 4x4 by the exported bot.mjs: node play.mjs GAMES SEED. Each line gives a score, moves and seconds.

/** @type {{ bestMove(board: number[][]): string | null }} */
const { bestMove } = await import(new URL("bot.mjs", import.meta.url).href);

let state = Number(process.argv[3]);

/** A number below `count`, from a counter that is mixed as in MurmurHash3. @param {number} count @returns {number} */
function draw(count) {
  state = (state + 0x9e3779b9) | 0;
  let word = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return ((word ^ (word >>> 16)) >>> 2) % count;
}

/** Makes the move, and gives its points. @param {number[][]} board @param {string} move @returns {number} */
function slide(board, move) {
  const inRows = move === "left" || move === "right";
  const flip = move === "left" || move === "up" ? 0 : 3;
  let points = 0;
  for (let line = 0; line < 4; line++) {
    for (let step = 0, count = 0, waiting = 0; step < 4; step++) {
      const row = board[inRows ? line : step ^ flip];
      let tile = row[inRows ? step ^ flip : line];
      if (tile === 0) continue;
      row[inRows ? step ^ flip : line] = 0;
      if (tile === waiting) {
        count--;
        tile *= 2;
        points += tile;
        waiting = 0;
      } else {
        waiting = tile;
      }
      board[inRows ? line : count ^ flip][inRows ? count ^ flip : line] = tile;
      count++;
    }
  }
  return points;
}

/** @param {number[][]} board @returns {void} */
function spawn(board) {
  let cell = draw(16);
  while (board[cell >> 2][cell & 3] > 0) cell = draw(16);
  board[cell >> 2][cell & 3] = draw(10) === 0 ? 4 : 2;
}

for (let game = 0; game < Number(process.argv[2]); game++) {
  const [board, began] = [[0, 1, 2, 3].map(() => [0, 0, 0, 0]), performance.now()];
  let [score, moves] = [0, 0];
  spawn(board);
  spawn(board);
  for (let move; (move = bestMove(board)); moves++) {
    score += slide(board, move);
    spawn(board);
  }
  console.log(score, moves, (performance.now() - began) / 1000);
}
