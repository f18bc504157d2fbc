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
  const { players, seed } = draft.catalog;
  const server = JSON.stringify(players[0]);
  /** @param {Visit} [reloaded] @returns {Promise<void>} */
  const open = async (reloaded) => {
    /** @type {unknown} */
    let fault;
    const [earlier, link] = [
      last(server, seed),
      reloaded ?? (await linked(draft).catch((error) => void (fault = error))),
    ];
    const visit = link ?? earlier;
    game.patience = SEARCH_MILLISECONDS;
    // A link in a new tab takes the place of the last visit, so Undo must lead to that visit's game.
    const left =
      !reloaded && !draft.checked && link && (earlier?.moves || earlier?.board || earlier?.left?.length)
        ? earlier
        : undefined;
    if (!draft.checked) game.aside = (reloaded ?? earlier)?.aside ?? [];
    if (left && (await draft.choose(left, () => {}, AbortSignal.timeout(CHECK_MILLISECONDS))))
      await game.restore([...(left.left ?? []), left]);
    const refuse = (/** @type {unknown} */ error) => (fault = error);
    if (visit && (await draft.choose(visit, refuse, AbortSignal.timeout(CHECK_MILLISECONDS)))) {
      await draft.showPhase(visit.phase ?? 0);
      await game.restore([...(visit.left ?? []), visit]);
    } else if (!draft.checked) {
      await draft.choose(players[0]);
    }
    game.patience = undefined;
    if (fault) draft.problem.show(fault instanceof Error ? fault.message : fault);
  };
  await open(keptOverReload("visit"));
  addEventListener("hashchange", () => open());
  keepVisits(draft, game, server);
}

/** @param {Draft} draft @returns {Promise<Visit | undefined>} */
async function linked(draft) {
  const link = await readLink(location.hash.slice(1), draft.catalog.seed);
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
 * @param {string} server @param {string} seed @returns {Visit | undefined}
 */
function last(server, seed) {
  /** @type {Visit | undefined} */
  const visit = kept("visit");
  if (visit?.server !== server || !visit.weights) return undefined;
  return visit.serverSeed === seed ? visit : { ...visit, seed, board: null, moves: "", isAdvising: false };
}

/** @param {Draft} draft @param {Game} game @param {string} server @returns {void} */
function keepVisits(draft, game, server) {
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
      await before;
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
