// The player and the position that the page opens with: those before a reload, of its address, or of the last visit.

import { part } from "./dom.js";
import { readLink, writeLink } from "./link.js";
import { keep, kept, keptOverReload } from "./storage.js";

/** @import { Draft } from "./draft.js" */
/** @import { Game } from "./game.js" */
/** @typedef {Played & Source & { server?: string, serverSeed?: string, phase?: number, left?: Played[], aside?: Aside[] }} Visit */

/** Browsers limit how often the address may change. */
const SAVING_MILLISECONDS = 350;
/** Opening an address is no request for long work, so its weights and its first search get only this long. */
const [CHECK_MILLISECONDS, SEARCH_MILLISECONDS] = [5000, 1500];

/** @param {Draft} draft @param {Game} game @returns {Promise<void>} */
export async function resumeVisit(draft, game) {
  /** @type {Visit | undefined} */
  const reloaded = keptOverReload("visit");
  game.aside = (reloaded ?? last(draft))?.aside ?? [];
  await briefly(game, () => (reloaded ? open(draft, game, reloaded) : openAddress(draft, game, location.href)));
  // Before the event arrives, a save may have put the earlier address back.
  addEventListener("hashchange", ({ newURL }) => briefly(game, () => openAddress(draft, game, newURL)));
  keepVisits(draft, game);
}

/** Holds back any long search that the opening begins. @param {Game} game @param {() => Promise<void>} opening @returns {Promise<void>} */
async function briefly(game, opening) {
  game.patience = SEARCH_MILLISECONDS;
  await opening();
  game.patience = undefined;
}

/** Without a link in it, that is the last visit. @param {Draft} draft @param {Game} game @param {string} url @returns {Promise<void>} */
async function openAddress(draft, game, url) {
  /** @type {unknown} */
  let fault;
  const [earlier, link] = [last(draft), await linked(draft, url).catch((error) => void (fault = error))];
  // A link in a new tab takes the place of the last visit, so Undo must lead to that visit's game.
  if (link && !draft.checked && (earlier?.moves || earlier?.board || earlier?.left?.length)) {
    await enter(draft, game, earlier, () => {});
  }
  await open(draft, game, link ?? earlier, fault);
}

/**
 * Goes to a visit, or else stays, with the first player if there is none yet. Then it shows what went wrong.
 * @param {Draft} draft @param {Game} game @param {Visit | undefined} visit @param {unknown} [fault] @returns {Promise<void>}
 */
async function open(draft, game, visit, fault) {
  if (visit) await enter(draft, game, visit, (error) => (fault = error));
  if (!draft.checked) await draft.choose(draft.catalog.players[0]);
  if (fault) draft.problem.show(fault instanceof Error ? fault.message : fault);
}

/** @param {Draft} draft @param {Game} game @param {Visit} visit @param {(error: unknown) => void} refuse @returns {Promise<void>} */
async function enter(draft, game, visit, refuse) {
  if (!(await draft.choose(visit, refuse, AbortSignal.timeout(CHECK_MILLISECONDS)))) return;
  await draft.showPhase(visit.phase ?? 0);
  await game.restore([...(visit.left ?? []), visit]);
}

/** @param {Draft} draft @param {string} url @returns {Promise<Visit | undefined>} */
async function linked(draft, url) {
  const link = await readLink(new URL(url).hash.slice(1), draft.catalog.seed);
  if (!link) return undefined;
  const { name, weights, isTuned, isAdvising, course } = link;
  const listed = draft.catalog.players.find((player) => player.name === name);
  const source = weights
    ? (draft.versions.of(weights) ?? { name: listed ? `${name}-shared` : name, weights, isTuned })
    : listed;
  if (!source) throw new Error(`the address names ${name}, which is not among the players here`);
  return { ...source, ...course, isAdvising };
}

/**
 * A server that was started for another player opens with that, and one with another seed with that seed's game.
 * @param {Draft} draft @returns {Visit | undefined}
 */
function last(draft) {
  /** @type {Visit | undefined} */
  const visit = kept("visit");
  if (visit?.server !== serverOf(draft) || !visit.weights) return undefined;
  const { seed } = draft.catalog;
  return visit.serverSeed === seed ? visit : { ...visit, seed, board: null, moves: "", isAdvising: false };
}

/** A server is known by the player that it was started for. @param {Draft} draft @returns {string} */
const serverOf = (draft) => JSON.stringify(draft.catalog.players[0]);

/** @param {Draft} draft @param {Game} game @returns {void} */
function keepVisits(draft, game) {
  const server = serverOf(draft);
  let [timer, saved, writing] = [0, -Infinity, Promise.resolve()];
  const save = () => {
    [timer, saved] = [0, performance.now()];
    const [{ course, isAdvising, aside, left }, { source, phase, player }] = [game, draft];
    if (!source) return;
    const visit = { ...source, ...course, server, serverSeed: draft.catalog.seed, phase, isAdvising, aside, left };
    keep("visit", visit);
    keep("visit", visit, "sessionStorage");
    const [name, weights] = player ? [player.name, undefined] : [source.name, source.weights];
    const [link, before] = [{ name, weights, isTuned: draft.isTuned, isAdvising, course }, writing];
    writing = writeLink(link).then(async (address) => {
      await Promise.allSettled([before]);
      part("link-problem").textContent = address ? "" : "These weights are too large for the address to share them.";
      history.replaceState(null, "", address ? `#${address}` : location.href.split("#")[0]);
    });
  };
  const saveSoon = () => {
    const pause = saved + SAVING_MILLISECONDS - performance.now();
    if (pause > 0) timer ||= setTimeout(save, pause);
    else save();
  };
  addEventListener("pagehide", () => timer && save());
  // A phone may end a hidden page without a word.
  document.addEventListener("visibilitychange", () => timer && save());
  game.addEventListener("change", saveSoon);
  draft.addEventListener("change", saveSoon);
  draft.versions.addEventListener("change", saveSoon);
  saveSoon();
}
