// How one set of weights differs from another, in words.

import { evaluators } from "./versions.js";

/** What the form shows where the weights say nothing. @type {Record<string, unknown>} */
const DEFAULTS = { shape: "4x4", spawn: "2:0.9,4:0.1", max_moves: 200000 };

/** @param {Weights} from @param {Weights} to @returns {string[]} */
export function changes(from, to) {
  const [before, after] = [evaluators(from), evaluators(to)];
  const phases = after.length - before.length;
  const inPhases = after.slice(0, before.length).flatMap((evaluator, phase) => {
    const found = [...ofTerms(before[phase], evaluator), ...ofSettings("loss ", before[phase].loss, evaluator.loss)];
    const when = ofSettings("", from.phases?.[phase - 1]?.when, to.phases?.[phase - 1]?.when);
    return [...when, ...found].map((change) => (phase ? `phase ${phase}: ${change}` : change));
  });
  return [
    ...ofSettings("", from.rules, to.rules),
    ...ofSettings("", withDepth(from), withDepth(to)),
    ...(phases
      ? [`${Math.abs(phases)} ${Math.abs(phases) > 1 ? "phases" : "phase"} ${phases > 0 ? "added" : "removed"}`]
      : []),
    ...inPhases,
  ];
}

/** @param {Weights} weights @returns {object} */
const withDepth = ({ search }) => (search?.nodes ? search : { depth: 2, ...search });

/** @param {Evaluator} from @param {Evaluator} to @returns {string[]} */
function ofTerms(from, to) {
  const [before, after] = [byLabel(from), byLabel(to)];
  const removed = [...before.keys()].filter((label) => !after.has(label)).map((label) => `${label} removed`);
  const added = [...after.keys()].filter((label) => !before.has(label)).map((label) => `${label} added`);
  const edited = [...after].flatMap(([label, used]) =>
    before.has(label) ? ofSettings(`${label} `, before.get(label), used) : [],
  );
  return [...added, ...removed, ...edited];
}

/** @param {Evaluator} evaluator @returns {Map<string, object>} */
function byLabel({ terms = [] }) {
  const labelled = new Map();
  for (const { parameters, value, ...used } of terms) {
    let label = String(used.label ?? used.term);
    for (let copy = 2; labelled.has(label); copy++) label = `${used.term}${copy}`;
    labelled.set(label, { ...used, ...Object(parameters), formula: value && [value] });
  }
  return labelled;
}

/** Single values are given, and lists only named. @param {string} lead @param {object} [from] @param {object} [to] @returns {string[]} */
function ofSettings(lead, from = {}, to = {}) {
  /** @param {unknown} value @returns {string} */
  const write = (value) => String(typeof value === "number" ? Number(value.toPrecision(5)) : (value ?? "default"));
  return Object.keys({ ...from, ...to }).flatMap((key) => {
    const values = [from, to].map((settings) => Object(settings)[key] ?? DEFAULTS[key]);
    if (JSON.stringify(values[0]) === JSON.stringify(values[1])) return [];
    const isList = values.some((value) => value instanceof Object);
    return `${lead}${key} ${isList ? "changed" : values.map(write).join(" → ")}`;
  });
}
