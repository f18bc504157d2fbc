// Joins the parts of the page.

import { answerTo } from "./api.js";
import { boardEditor } from "./board-editor.js";
import { Draft } from "./draft.js";
import { Problem } from "./fields.js";
import { gamePanel } from "./game-panel.js";
import { Game } from "./game.js";
import { Lab } from "./lab.js";
import { scoreboard } from "./scoreboard.js";
import { termsPanel } from "./terms-panel.js";
import { treePanel } from "./tree.js";
import { valuesPanel } from "./values.js";
import { Versions } from "./versions.js";
import { resumeVisit } from "./visit.js";
import { weightsPanel } from "./weights-panel.js";

/** @param {Catalog} catalog @returns {Promise<void>} */
async function start(catalog) {
  const draft = new Draft(new Versions(), catalog);
  const game = new Game(catalog.seed, (source) => draft.choose(source));
  draft.addEventListener("change", () => draft.checked && draft.source && game.setPlayer(draft.checked, draft.source));
  for (const panel of [gamePanel, boardEditor, valuesPanel, treePanel]) panel(game);
  for (const panel of [weightsPanel, termsPanel, scoreboard]) panel(draft);
  const lab = new Lab(draft, game);
  await resumeVisit(draft, game);
  lab.resume();
}

answerTo({ ask: "catalog" })
  .then(start)
  .catch((error) => new Problem("page-problem").show(error));
