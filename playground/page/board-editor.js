// Typing a position into the board.

import { layOut } from "./board.js";
import { button, make, onSubmit, part } from "./dom.js";
import { entry, place } from "./format.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game @returns {void} */
export function boardEditor(game) {
  /** @type {HTMLInputElement[][]} */
  let boxes = [];
  /** @param {boolean} isOpen @returns {void} */
  const show = (isOpen) => {
    part("editor").hidden = !isOpen;
    part("stage").hidden = part("controls").hidden = isOpen;
    game.problem.clear();
    (isOpen ? boxes[0][0] : button("edit")).focus();
  };
  button("edit").addEventListener("click", () => {
    game.pause();
    const rows = game.frame?.rows;
    if (!rows) return;
    boxes = rows.map((values, row) =>
      values.map((value, column) =>
        make("input", { value: String(value || ""), inputmode: "numeric", "aria-label": place(row, column) }),
      ),
    );
    layOut(part("editor-cells"), rows, boxes.flat());
    show(true);
  });
  onSubmit("editor", async () => {
    // With a line for each row, a refusal's line and cell are the row and column.
    const lines = boxes.map((row) => row.map((box) => String(entry(box.value) || 0)).join(" "));
    if (await game.setBoard(lines.join("\n"))) show(false);
  });
  // Typing then replaces a cell's tile.
  part("editor-cells").addEventListener(
    "focusin",
    ({ target }) => target instanceof HTMLInputElement && target.select(),
  );
  part("editor-cells").addEventListener("click", ({ target }) => target instanceof HTMLInputElement && target.select());
  button("editor-clear").addEventListener("click", () => {
    boxes.flat().forEach((box) => (box.value = ""));
    boxes[0][0].focus();
  });
  button("editor-cancel").addEventListener("click", () => show(false));
  part("editor").addEventListener("keydown", (event) => event.key === "Escape" && show(false));
}
