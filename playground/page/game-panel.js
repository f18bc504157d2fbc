// The board, with its buttons, keys and swipes.

import { drawBoard, slideBoard } from "./board.js";
import { button, input, onSubmit, part } from "./dom.js";
import { ARROWS, boardText, whole } from "./format.js";

/** @import { Frame, Game } from "./game.js" */

const SLIDE_MILLISECONDS = 110;
/** Above this many moves a second, tiles jump. */
const FASTEST_SLIDING = 16;
const SWIPE_PIXELS = 24;
/** @type {Record<string, Direction>} */
const DIRECTION_KEYS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

/** @param {Game} game @returns {void} */
export function gamePanel(game) {
  connectButtons(game);
  connectKeys(game);
  connectSwipes(game);
  /** @type {Frame | undefined} */
  let shown;
  game.addEventListener("change", () => {
    const frame = game.frame;
    if (!frame) return;
    button("play").textContent = game.isPlaying ? "Pause" : "Play";
    // Not `disabled`, which would take the keyboard's focus away in mid-game.
    for (const id of ["play", "step", "hint"]) button(id).ariaDisabled = String(frame.legal.length === 0);
    button("undo").ariaDisabled = String(!game.canUndo);
    if (frame !== shown) draw(game, frame, shown);
    shown = frame;
  });
}

/** @param {Game} game @param {Frame} frame @param {Frame | undefined} before @returns {void} */
function draw(game, frame, before) {
  const [board, speed] = [part("board"), game.isPlaying ? game.speed : 1];
  const follows = frame.board === before?.board && frame.moves.length === before.moves.length + 1;
  if (follows && frame.direction && speed <= FASTEST_SLIDING) {
    slideBoard(board, before.rows, frame.direction, frame.rows, Math.min(SLIDE_MILLISECONDS, 580 / speed));
  } else {
    drawBoard(board, frame.rows);
  }
  board.ariaLabel = `Board: ${boardText(frame.rows)}`;
  part("score").textContent = whole(frame.score);
  part("move-count").textContent = whole(frame.moves.length);
  const ending = frame.won ? "The goal is reached" : frame.lost ? "Game over" : "The move cap is reached";
  announce(frame.legal.length ? "" : ending, "ending");
  if (frame.seed !== before?.seed) input("seed").value = frame.seed;
}

/** @param {string} text @param {"hint" | "ending"} kind @returns {void} */
function announce(text, kind) {
  [part("banner").textContent, part("banner").className] = [text, kind];
}

/** @param {Game} game @returns {void} */
function connectButtons(game) {
  const restart = () => game.restart(input("seed").value.trim(), true);
  onSubmit("restart", restart);
  // The board must never show another game than that of the seed beside it.
  input("seed").addEventListener("change", restart);
  button("new-seed").addEventListener("click", () => game.restart(String(Math.floor(Math.random() * 1e9)), false));
  button("play").addEventListener("click", () => (game.isPlaying ? game.pause() : game.play()));
  button("step").addEventListener("click", () => game.step());
  button("undo").addEventListener("click", () => game.undo());
  button("hint").addEventListener("click", async () => {
    game.pause();
    const best = await game.advice();
    if (best && game.frame?.legal.includes(best)) announce(`${ARROWS[best]} ${best}`, "hint");
  });
  const setSpeed = () => {
    game.speed = 2 ** input("speed").valueAsNumber;
    part("speed-shown").textContent = input("speed").ariaValueText = `${whole(game.speed)} a second`;
  };
  input("speed").addEventListener("input", setSpeed);
  setSpeed();
}

/** @param {Game} game @returns {void} */
function connectKeys(game) {
  document.addEventListener("keydown", (event) => {
    const typedIn = event.key in DIRECTION_KEYS ? "input, select, textarea" : "input, select:not(#player), textarea";
    const isTyping = event.target instanceof Element && event.target.matches(typedIn);
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || part("controls").hidden) return;
    const shortcut = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
    const isInTree = event.target instanceof Element && part("tree").contains(event.target);
    if (event.key in DIRECTION_KEYS && isInTree) return;
    if (event.key in DIRECTION_KEYS) game.move(DIRECTION_KEYS[event.key]);
    else if (shortcut instanceof HTMLElement) shortcut.click();
    else return;
    event.preventDefault();
  });
}

/** @param {Game} game @returns {void} */
function connectSwipes(game) {
  const stage = part("stage");
  stage.addEventListener("pointerdown", (start) => {
    stage.setPointerCapture(start.pointerId);
    stage.onpointerup = (end) => {
      stage.onpointerup = null;
      const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
      if (Math.hypot(across, down) < SWIPE_PIXELS) return;
      if (Math.abs(across) > Math.abs(down)) game.move(across < 0 ? "left" : "right");
      else game.move(down < 0 ? "up" : "down");
    };
  });
}
