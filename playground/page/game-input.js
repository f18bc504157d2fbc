// The game's keys and swipes.

import { input, part } from "./dom.js";

/** @import { Game } from "./game.js" */

const SWIPE_PIXELS = 24;
/** @type {Record<string, Direction>} */
const DIRECTION_KEYS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const TAKES_ARROWS = "input, select, textarea, #tree *";
const TAKES_LETTERS = "input:not([type=range], [type=radio]), select:not(#player), textarea";

/** @param {Game} game @returns {void} */
export function connectKeys(game) {
  document.addEventListener("keydown", (event) => {
    const direction = DIRECTION_KEYS[event.key];
    const isTaken = event.target instanceof Element && event.target.matches(direction ? TAKES_ARROWS : TAKES_LETTERS);
    if (isTaken || event.ctrlKey || event.metaKey || event.altKey || part("controls").hidden) return;
    const shortcut = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
    if (direction && isBoardInView()) game.move(direction);
    else if (shortcut instanceof HTMLElement && !shortcut.hidden) shortcut.click();
    else return;
    event.preventDefault();
  });
  // Who drags the slider does not mean the arrows for it.
  input("speed").addEventListener("click", () => part("board").focus({ preventScroll: true }));
}

/** @returns {boolean} */
function isBoardInView() {
  const { top, height } = part("board").getBoundingClientRect();
  return top + height / 2 > 0 && top + height / 2 < innerHeight;
}

/** @param {Game} game @returns {void} */
export function connectSwipes(game) {
  /** @type {PointerEvent | undefined} */
  let start;
  // Capturing the pointer would take the taps from the buttons on the board.
  part("stage").addEventListener("pointerdown", (event) => (start = event));
  addEventListener("pointercancel", () => (start = undefined));
  addEventListener("pointerup", (end) => {
    const [across, down] = start ? [end.clientX - start.clientX, end.clientY - start.clientY] : [0, 0];
    start = undefined;
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    if (Math.abs(across) > Math.abs(down)) game.move(across < 0 ? "left" : "right");
    else game.move(down < 0 ? "up" : "down");
  });
}
