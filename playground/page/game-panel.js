// The board, with its counters and buttons.

import { askForSpawn } from "./advice.js";
import { answerTo } from "./api.js";
import { drawBoard, slideBoard } from "./board.js";
import { button, input, onSubmit, part, saveFile } from "./dom.js";
import { ARROWS, boardText, whole } from "./format.js";
import { connectKeys, connectSwipes } from "./game-input.js";

/** @import { Frame, Game } from "./game.js" */

const SLIDE_MILLISECONDS = 110;
/** Above this many moves a second, tiles jump. */
const FASTEST_SLIDING = 16;

/** @param {Game} game @returns {void} */
export function gamePanel(game) {
  connectButtons(game);
  connectSeed(game);
  connectKeys(game);
  connectSwipes(game);
  /** @type {{ frame?: Frame, advised?: Direction }} */
  let shown = {};
  game.addEventListener("change", () => {
    const [frame, advised] = [game.frame, game.advised];
    if (!frame) return;
    showControls(game, frame);
    showBanner(game, frame);
    if (advised && (frame !== shown.frame || advised.direction !== shown.advised)) {
      askForSpawn(part("board"), game, frame.rows, advised.direction, advised.rows);
    } else if (!advised && (frame !== shown.frame || shown.advised)) {
      draw(game, frame, shown.frame);
    }
    shown = { frame, advised: advised?.direction };
  });
}

/** @param {Game} game @param {Frame} frame @returns {void} */
function showControls(game, frame) {
  part("score").textContent = whole(frame.score);
  part("move-count").textContent = whole(frame.count);
  button("play").textContent = game.isPlaying ? "Pause" : "Play";
  // Not `disabled`, which would take the keyboard's focus away in mid-game.
  for (const id of ["play", "step", "hint"]) button(id).ariaDisabled = String(frame.legal.length === 0);
  button("undo").ariaDisabled = String(!game.canUndo);
  for (const it of part("game").querySelectorAll("[data-mode]")) {
    it.toggleAttribute("hidden", (it.getAttribute("data-mode") === "advice") !== game.isAdvising);
  }
  button("hint").hidden = game.isAdvising && Boolean(frame.analysis || !part("game-problem").textContent);
  const aside = game.undoesToAside && game.aside.at(-1);
  part("game-note").textContent = aside ? "Your game had other rules, so it is set aside. Undo brings both back." : "";
}

/** @param {Game} game @param {Frame} frame @param {Frame | undefined} before @returns {void} */
function draw(game, frame, before) {
  const [board, speed] = [part("board"), game.isPlaying ? game.speed : 1];
  const follows = frame.board === before?.board && frame.count === before.count + 1 && !game.isAdvising;
  if (follows && frame.direction && speed <= FASTEST_SLIDING) {
    slideBoard(board, before.rows, frame.direction, frame.rows, Math.min(SLIDE_MILLISECONDS, 580 / speed));
  } else {
    drawBoard(board, frame.rows);
  }
  [board.role, board.ariaLabel] = ["img", `Board: ${boardText(frame.rows)}`];
}

/** @param {Game} game @param {Frame} frame @returns {void} */
function showBanner(game, { legal, won, lost, analysis, isHinted }) {
  const named = (/** @type {Direction} */ direction) => `${ARROWS[direction]} ${direction}`;
  const [best, made] = [analysis?.best, game.advised?.direction];
  const ending = won ? "The goal is reached" : lost ? "Game over" : "The move cap is reached";
  const move = best && made && made !== best ? `${named(made)}, and not ${named(best)}` : best && named(best);
  const text = legal.length === 0 ? ending : isHinted || game.isAdvising ? (move ?? "") : "";
  if (part("banner").textContent !== text) part("banner").textContent = text;
  part("banner").className = legal.length ? "hint" : "ending";
}

/** The board must never show another game than that of the seed beside it. @param {Game} game @returns {void} */
function connectSeed(game) {
  const box = input("seed");
  const restart = () => game.restart(box.value.trim(), true);
  onSubmit("restart", restart);
  box.addEventListener("change", restart);
  let [shown, wasRefused] = ["", false];
  game.addEventListener("change", () => {
    const seed = game.frame?.seed ?? shown;
    if (seed !== shown || (wasRefused && !box.ariaInvalid)) box.value = seed;
    [shown, wasRefused] = [seed, Boolean(box.ariaInvalid)];
  });
}

/** @param {Game} game @returns {void} */
function connectButtons(game) {
  button("new-seed").addEventListener("click", () => game.restart(String(Math.floor(Math.random() * 1e9)), false));
  button("play").addEventListener("click", () => (game.isPlaying ? game.pause() : game.play()));
  button("step").addEventListener("click", () => game.step());
  button("undo").addEventListener("click", () => game.undo());
  button("hint").addEventListener("click", () => game.hint());
  button("end-advice").addEventListener("click", () => game.endAdvice());
  button("save-log").addEventListener("click", () => saveLog(game).catch((error) => game.problem.show(error)));
  const setSpeed = () => {
    game.speed = 2 ** input("speed").valueAsNumber;
    part("speed-shown").textContent = input("speed").ariaValueText = `${whole(game.speed)} a second`;
  };
  input("speed").addEventListener("input", setSpeed);
  setSpeed();
}

/** @param {Game} game @returns {Promise<void>} */
async function saveLog({ player, course }) {
  /** @type {{ file: string, extension: string }} */
  const { file, extension } = await answerTo({ ask: "log", weights: player?.weights, ...course });
  saveFile(`game.${extension}`, file);
}
