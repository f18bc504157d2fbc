// Typing or pasting a position into the board.

import { answerTo } from "./api.js";
import { layOut } from "./board.js";
import { button, make, part } from "./dom.js";
import { entry, place } from "./format.js";
import { keep, keptOverReload } from "./storage.js";

/** @import { Game } from "./game.js" */
/** @typedef {{ texts: string[][], isForAdvice: boolean }} Editing */

/** Far more than the largest board takes, however it is drawn. */
const MAX_PASTED_CHARACTERS = 100_000;

/** @type {HTMLInputElement[][]} */
let boxes = [];
let isForAdvice = false;

/** @param {Game} game @returns {void} */
export function boardEditor(game) {
  /** @param {boolean} isEmpty @param {boolean} isForAdvice @returns {void} */
  const begin = (isEmpty, isForAdvice) => {
    const rows = game.frame?.rows;
    if (rows) open(game, { texts: textsOf(rows).map((row) => (isEmpty ? row.fill("") : row)), isForAdvice });
  };
  button("edit").addEventListener("click", () => begin(false, game.isAdvising));
  button("advise").addEventListener("click", () => begin(true, true));
  part("editor").addEventListener("submit", async (event) => {
    event.preventDefault();
    // With a line for each row, a refusal's line and cell are the row and column.
    const lines = boxes.map((row) => row.map((box) => String(entry(box.value) || 0)).join(" "));
    if (await game.setBoard(lines.join("\n"), event.submitter === button("editor-advise"))) close(game);
  });
  part("editor").addEventListener("input", remember);
  // Typing then replaces a cell's tile.
  for (const type of ["focusin", "click"]) {
    part("editor-cells").addEventListener(type, ({ target }) => target instanceof HTMLInputElement && target.select());
  }
  button("editor-clear").addEventListener("click", () => begin(true, isForAdvice));
  button("editor-cancel").addEventListener("click", () => close(game));
  part("editor").addEventListener("keydown", (event) => event.key === "Escape" && close(game));
  document.addEventListener("paste", (event) => paste(game, event));

  /** @type {Editing | undefined} */
  const interrupted = keptOverReload("editor");
  if (interrupted) open(game, interrupted);
}

/** @param {Rows} rows @returns {string[][]} */
const textsOf = (rows) => rows.map((row) => row.map((value) => String(value || "")));

/** @param {Game} game @param {Editing} editing @returns {void} */
function open(game, editing) {
  game.pause();
  isForAdvice = editing.isForAdvice;
  boxes = editing.texts.map((texts, row) =>
    texts.map((value, column) => make("input", { value, inputmode: "numeric", "aria-label": place(row, column) })),
  );
  layOut(part("editor-cells"), boxes, boxes.flat());
  // Enter presses the first.
  const [first, second] = (isForAdvice ? ["editor-advise", "editor-play"] : ["editor-play", "editor-advise"]).map(
    button,
  );
  second.before(first);
  [first.className, second.className] = ["primary", ""];
  show(game, true);
  boxes[0][0].focus();
  remember();
}

/** @param {Game} game @returns {void} */
function close(game) {
  show(game, false);
  button("edit").focus({ preventScroll: true });
  keep("editor", undefined, "sessionStorage");
}

/** @param {Game} game @param {boolean} isOpen @returns {void} */
function show(game, isOpen) {
  part("editor").hidden = !isOpen;
  part("stage").hidden = part("controls").hidden = isOpen;
  game.problem.clear();
}

/** @returns {void} */
function remember() {
  keep("editor", { texts: boxes.map((row) => row.map((box) => box.value)), isForAdvice }, "sessionStorage");
}

/** A board may be pasted into any cell, or outside all fields. @param {Game} game @param {ClipboardEvent} event @returns {Promise<void>} */
async function paste(game, event) {
  const text = event.clipboardData?.getData("text") ?? "";
  const field = event.target instanceof Element ? event.target.closest("input, textarea") : null;
  const isOneTile = text.trim().length < 16 && typeof entry(text) === "number";
  if (!text.trim() || (field && (isOneTile || !part("editor-cells").contains(field)))) return;
  event.preventDefault();
  try {
    if (text.length > MAX_PASTED_CHARACTERS) throw new Error("what was pasted is too long to be one board");
    /** @type {{ rows: Rows }} */
    const { rows } = await answerTo({ ask: "board", weights: game.player?.weights, board: text });
    open(game, { texts: textsOf(rows), isForAdvice: Boolean(part("editor").hidden) || isForAdvice });
  } catch (error) {
    game.problem.show(error instanceof Error ? `the pasted board: ${error.message}` : error);
  }
}
