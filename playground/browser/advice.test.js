// Advice for a game that is played elsewhere, and a game's log.

import assert from "node:assert/strict";

import {
  PHONE,
  SEED,
  board,
  download,
  eventually,
  field,
  fitsSideways,
  holds,
  matches,
  number,
  pageTest,
  press,
  reload,
  run,
  shows,
  tap,
} from "./harness.js";

const tiles = (board) => board.match(/\d+/g);

/** Firefox empties the clipboard of an event that a script makes. */
const paste = (target, text) =>
  target.evaluate((element, text) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    element.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
  }, text);

/** Taps the tile that makes `next` of the board after a move. */
async function report(page, after, next) {
  await eventually(async () =>
    assert.equal(await page.getAttribute("#board", "aria-label"), `Board after the move: ${after}`),
  );
  const cell = tiles(next).findIndex((tile, index) => tile !== tiles(after)[index]);
  await tap(field(page, `${tiles(next)[cell]} at row ${Math.floor(cell / 4) + 1}, column ${(cell % 4) + 1}`));
}

pageTest(
  "a pasted board is followed with one tap a move, and its log is read by analyze",
  async (page) => {
    const game = run("watch", "kaufer", "--seed", "3", "--max-moves", "32").slice(20);
    const advice = game.map(({ board }) => run("analyze", "kaufer", "--board", board)[0]);
    assert.ok(
      advice
        .slice(0, -1)
        .some(
          ({ board }, move) =>
            tiles(game[move + 1].board).reduce((sum, it) => sum + +it, 0) ===
            tiles(board).reduce((sum, it) => sum + +it, 4),
        ),
      "a 4 appears",
    );
    await press(page, "Advise on my game…");
    await paste(
      field(page, "row 2, column 2"),
      `int b[4][4] = {{${game[0].board.replaceAll(" / ", "},\n{").replaceAll(" ", ", ")}}};`,
    );
    await holds(page, "row 4, column 4", tiles(game[0].board)[15].replace(/^0/, ""));
    await page.keyboard.press("Enter");
    for (const [move, { best, moves }] of advice.slice(0, -1).entries()) {
      await matches(page, "#banner", new RegExp(`${best}$`));
      await report(page, moves[best].board, game[move + 1].board);
      await shows(page, "#move-count", String(move + 1));
      if (move === 5) await reload(page);
    }
    assert.equal(number(await page.textContent("#score")), game.at(-1).score - game[0].score);
    const { width, height } = await page.locator(".spawns button").last().boundingBox();
    assert.ok(width >= 30 && height >= 44, "a finger hits it");
    assert.ok(await fitsSideways(page));
    const logged = run("analyze", "kaufer", "--boards", await download(page, "Save log"));
    assert.deepEqual(
      logged.map(({ board, played }) => [board, played]),
      game.map(({ board }, move) => [board, game[move + 1]?.direction]),
    );
  },
  PHONE,
);

pageTest(
  "another move than the advised one takes a second action, and a wrong tap is undone",
  async (page) => {
    const start = "2 0 0 0 / 0 4 0 0 / 0 0 0 0 / 0 0 0 8";
    await paste(page.locator("body"), "2 4 / 8 3");
    await matches(page, "#game-problem", /^the pasted board: /);
    await paste(page.locator("body"), start);
    await press(page, "Advise from here");
    const [{ best, moves }] = run("analyze", "kaufer", "--board", start);
    const other = best === "up" ? "left" : "up";
    await matches(page, "#banner", new RegExp(best));
    const { x, y } = await page.locator("#board").boundingBox();
    await page.mouse.move(x + 220, y + 220);
    await page.mouse.down();
    await page.mouse.move(x + (other === "up" ? 220 : 120), y + (other === "up" ? 120 : 220));
    await page.mouse.up();
    await matches(page, "#banner", new RegExp(`${other}, and not . ${best}`));
    const next = moves[other].board.replace(/0$/, "4");
    await report(page, moves[other].board, next);
    await shows(page, "#move-count", "1");
    assert.equal(run("analyze", "kaufer", "--boards", await download(page, "Save log"))[1].board, next);
    await press(page, "Undo");
    await shows(page, "#move-count", "0");
    await press(page, "End the advice");
    await eventually(async () => assert.equal(await page.getAttribute("#board", "aria-label"), `Board: ${start}`));
  },
  PHONE,
);

pageTest(
  "the log of a seeded game holds all its moves, and a board that is half typed outlasts a reload",
  async (page) => {
    for (const key of "nnnn") await page.keyboard.press(key);
    await shows(page, "#move-count", "4");
    await press(page, "Edit board");
    await field(page, "row 3, column 2").fill("512");
    await reload(page);
    await holds(page, "row 3, column 2", "512");
    await press(page, "Cancel");
    const logged = run("analyze", "kaufer", "--boards", await download(page, "Save log"));
    const game = run("watch", "kaufer", "--seed", SEED, "--max-moves", "4");
    assert.deepEqual(
      logged.map(({ played }) => played),
      [...game.map(({ direction }) => direction), undefined],
    );
    assert.equal(logged[4].board, game[3].board);
  },
);

pageTest("a game's review is that of analyze, and leads to the position", async (page) => {
  await field(page, "Depth").fill("1");
  await paste(page.locator("body"), "8 16 32 0 / 8 16 32 64 / 128 256 128 256 / 256 128 256 128");
  await press(page, "Play from here");
  await eventually(async () => assert.match(await board(page), /^8 16 32 0/));
  await page.keyboard.press("ArrowRight");
  await shows(page, "#move-count", "1");
  await press(page, "Review this game");
  const log = await download(page, "Save log");
  const [{ mistakes }] = run("analyze", "kaufer", "--depth", "1", "--boards", log, "--review", "--seed", SEED);
  const [{ better, cost }] = mistakes;
  await matches(
    page,
    ".mistake",
    new RegExp(`Move 1: → right, where . ${better} is.*costs ${(100 * cost).toFixed(1)}%`),
  );
  for (let click = 0; click < 2; click++) await press(page, "Show move 1");
  await shows(page, "#move-count", "0");
  await reload(page);
  await eventually(async () => assert.match(await board(page), /^8 16 32 0/));
  await press(page, "Undo");
  await shows(page, "#move-count", "1");
});
