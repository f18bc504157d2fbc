// What the server sends, and what the browser keeps.

type Direction = "left" | "right" | "up" | "down";
type Rows = number[][];
/** What was typed: a number, or else text for the server to read or refuse. */
type Entry = number | string;

interface Evaluator {
  terms: Record<string, unknown>[];
  loss: Record<string, Entry>;
}

interface Weights extends Evaluator {
  network?: object;
  name?: string;
  description?: string;
  phases?: (Evaluator & { when: { tiles: number; at_least: number } })[];
  search?: Record<string, Entry>;
  rules?: Record<string, Entry>;
  tuned?: unknown;
}

interface Catalog {
  players: { name: string; weights: Weights }[];
  terms: { name: string; summary: string }[];
  seed: string;
}

interface Parameter {
  name: string;
  summary: string;
  extent: string;
  /** Whether it stands under a formula's `parameters`. */
  is_nested: boolean;
  /** Whether it is optional, and the weights leave it out. */
  unused: boolean;
  rows: Rows;
}
interface Choice {
  name: string;
  summary: string;
  options: string[];
  chosen: number;
}
interface TermForm {
  label: string;
  summary: string;
  parameters: Parameter[];
  choices: Choice[];
}

/** Weights that the server has accepted. */
interface Checked {
  weights: Weights;
  file: string;
  rules: { shape: string; spawn: string; max_moves: number; goal?: number };
  terms: TermForm[][];
}

interface Position {
  rows: Rows;
  score: number;
  legal: Direction[];
  lost: boolean;
  won: boolean;
}

interface Analysis {
  value: number;
  terms: [string, number][];
  best: Direction | null;
  moves: { direction: Direction; value: number; gained: number }[];
  depth: number;
}

interface Branch {
  direction: Direction | null;
  spawn: { cell: number; probability: number } | null;
  rows: Rows;
  value: number;
  basis: "mean" | "worst" | "best" | "floor" | "lost" | "leaf" | "cutoff" | "margin";
}

interface Figures {
  games: number;
  mean: number;
  ci95: [number, number] | null;
  median: number;
  reached2048: number;
  truncated: number;
  /** What the server needs to compare it with another. */
  moments: unknown;
}

/** A score minus the baseline's. */
interface Gap {
  difference: number;
  ci95: [number, number] | null;
  verdict: string;
}

interface Losses {
  objective: { name: string; value: number };
  terms: { term: string; loss: number; ci95: [number, number] | null; verdict: string }[];
}

/** A set of weights that the browser keeps. */
interface Version {
  id: string;
  name: string;
  weights: Weights;
  rules: Checked["rules"];
  isTuned: boolean;
  score?: Figures;
}

interface Generation {
  games: number;
  mean: number;
  best: number;
}

/** One line from a job that scores or tunes. */
interface JobNews {
  job?: number;
  games?: number;
  played?: number;
  generation?: Generation;
  scoring?: boolean;
  done?: boolean;
  score?: Figures;
  start?: Figures;
  losses?: Losses;
  checked?: Checked;
}
