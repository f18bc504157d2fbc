// Choosing, loading and downloading the weights, and their search settings and rules.

import { answerTo } from "./api.js";
import { button, find, input, make, part, saveFile } from "./dom.js";
import { decimal, entry } from "./format.js";
import { release } from "./unapplied.js";

/** @import { Draft } from "./draft.js" */

/** A file travels as a list of numbers, at up to four characters a byte. */
const MAX_FILE_BYTES = 1_000_000;
/** Each of these two takes the other's place. @type {Record<string, string>} */
const RIVALS = { depth: "nodes", nodes: "depth" };

const players = find("player", HTMLSelectElement);
const shape = input("shape");
const settings = [...part("weights").querySelectorAll("input"), ...part("weights").querySelectorAll("select")].flatMap(
  (box) => {
    const [group, key] = box.dataset.field?.split(".") ?? [];
    return (group === "search" || group === "rules") && box !== shape
      ? [{ box, group: /** @type {"search" | "rules"} */ (group), key }]
      : [];
  },
);

/** @param {Draft} draft @returns {void} */
export function weightsPanel(draft) {
  connectFiles(draft);
  connectSettings(draft);
  // Weights that are none of the players show under their own name, so that any player can be chosen again.
  const own = make("option", { hidden: "" });
  players.append(...draft.catalog.players.map(({ name }) => new Option(name)), own);
  let isWalking = false;
  players.addEventListener("keydown", ({ key }) => (isWalking = /^(Arrow|Page|Home|End)/.test(key)));
  players.addEventListener("pointerdown", () => (isWalking = false));
  players.addEventListener("change", () => {
    draft.choose(draft.catalog.players[players.selectedIndex], players);
    // After a choice, arrows are meant for the board. They go on walking the list if that is how it was made.
    if (!isWalking) part("board").focus({ preventScroll: true });
  });
  button("undo-edit").addEventListener("click", () => draft.undo());
  part("weights").addEventListener("change", () => draft.endTyping());
  const showName = () => {
    own.textContent = draft.name;
    players.selectedIndex = draft.player ? draft.catalog.players.indexOf(draft.player) : own.index;
    button("undo-edit").ariaDisabled = String(!draft.canUndo);
    part("description").textContent = description(draft) ?? "";
    part("weights-note").textContent = draft.note;
    input("depth").placeholder = draft.checked?.weights.search?.nodes ? "as nodes allow" : "2";
    if (document.activeElement !== shape && !shape.ariaInvalid) shape.value = draft.checked?.rules.shape ?? "";
  };
  draft.addEventListener("change", showName);
  draft.versions.addEventListener("change", showName);
  draft.addEventListener("replace", () => draft.checked && fill(draft.checked));
}

/** A listed player's description does not hold for edits of it. @param {Draft} draft @returns {string | undefined} */
function description({ player, checked, catalog }) {
  const own = checked?.weights.description;
  return player || !catalog.players.some(({ weights }) => weights.description === own) ? own : undefined;
}

/** @param {Checked} checked @returns {void} */
function fill({ weights, rules }) {
  for (const { box, group, key } of settings) {
    box.value = String(weights[group]?.[key] ?? "");
    if (weights[group]?.[RIVALS[key]] === undefined) box.dataset.displaced = "";
    if (box.value) box.closest("details")?.setAttribute("open", "");
  }
  shape.value = rules.shape;
}

/** @param {Draft} draft @returns {void} */
function connectSettings(draft) {
  for (const setting of settings) {
    const { box, group } = setting;
    const rival = settings.find((other) => other.key === RIVALS[setting.key]);
    box.addEventListener("input", () => {
      if (rival) displace(rival.box, box.value.trim() !== "");
      const typed = [setting, ...(rival ? [rival] : [])].map(({ box, key }) => ({ box, key, text: box.value.trim() }));
      draft.type(box, (weights) => {
        const values = (weights[group] ??= {});
        for (const { box, key, text } of typed) {
          if (text === "") delete values[key];
          else values[key] = key === "spawn" ? text : (box.inputMode === "decimal" ? decimal : entry)(text);
        }
      });
    });
  }
  shape.addEventListener("input", () =>
    shape.value === draft.checked?.rules.shape
      ? release(shape)
      : draft.hold(shape, "This is not in play until you press Enter."),
  );
  shape.addEventListener("change", () => draft.reshape(shape));
  // Text that was put back after a reload counts as unchanged.
  shape.addEventListener("keydown", ({ key }) => key === "Enter" && draft.reshape(shape));
}

/** Empties a field while its rival is in use, and then gives it its text back. @param {HTMLInputElement | HTMLSelectElement} box @param {boolean} isDisplaced @returns {void} */
function displace(box, isDisplaced) {
  const text = box.value || box.dataset.displaced || "";
  [box.value, box.dataset.displaced] = isDisplaced ? ["", text] : [text, ""];
  release(box);
}

/** @param {Draft} draft @returns {void} */
function connectFiles(draft) {
  const [picker, load] = [input("file"), button("load")];
  load.addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const bytes = async () => {
      if (file.size > MAX_FILE_BYTES) throw new Error("it is over 1 MB; name it after tune2048 serve instead");
      return [...new Uint8Array(await file.arrayBuffer())];
    };
    await draft.load(file.name, bytes, load);
    picker.value = "";
  });
  const language = find("language", HTMLSelectElement);
  button("download").addEventListener("click", () =>
    download(draft, language.value).catch((error) => draft.problem.show(error, language)),
  );
}

/** @param {Draft} draft @param {string} language None for a weights file. @returns {Promise<void>} */
async function download(draft, language) {
  await draft.applied();
  const own = draft.checked?.weights;
  const name = draft.version?.name ?? own?.name ?? draft.name;
  const weights = { ...own, name, description: description(draft) };
  /** @type {{ file: string, extension?: string }} */
  const { file, extension = "json" } = await answerTo(
    language ? { ask: "export", weights, language } : { ask: "check", weights },
  );
  saveFile(`${name}.${extension}`, file);
}
