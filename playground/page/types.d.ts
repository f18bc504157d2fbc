// What the engine sends, and what the browser keeps.

type Direction = "left" | "right" | "up" | "down";
type Rows = number[][];
/** What was typed: a number, or else text for the engine to read or refuse. */
type Entry = number | string;

type Ask = { ask: string } & Record<string, unknown>;
/** With an `error`, it is a refusal. The `field` of a lost server is `server`. */
type Answer = { error?: string; field?: string | null } & Record<string, unknown>;
type Transport = (request: Ask, hear: (answer: Answer) => void, signal?: AbortSignal) => Promise<void>;

/** An answer, a task for another worker and its first game, the end of an order, or the end of the worker. */
interface WorkerMessage {
  answer?: Answer;
  task?: string;
  first?: number;
  ended?: boolean;
  failure?: string;
}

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
  /** For each kind of place, what a formula can read. */
  names: Record<string, string[]>;
  functions: string[];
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

/** Weights that the engine has accepted. */
interface Checked {
  weights: Weights;
  file: string;
  rules: { shape: string; spawn: string; max_moves: number; goal?: number };
  terms: TermForm[][];
  /** The terms whose lists a new shape has set to their defaults. */
  reset?: string[];
}

/** What decides a position. Each move is its first letter, and then any reported spawn as `cell.tile`. */
interface Course {
  seed: string;
  board: string | null;
  moves: string;
}

interface Played extends Course {
  isAdvising?: boolean;
}

/** A game that waits for its kind of rules. */
interface Aside {
  kind: string;
  course: Course;
  /** The weights that it was played with. */
  source: Source;
  isAdvising: boolean;
}

interface Position {
  rows: Rows;
  score: number;
  /** Of the moves made. */
  count: number;
  legal: Direction[];
  lost: boolean;
  won: boolean;
}

interface Analysis {
  value: number;
  terms: [string, number][];
  best: Direction | null;
  moves: { direction: Direction; value: number; gained: number; rows: Rows | null }[];
  depth: number;
}

interface Branch {
  direction: Direction | null;
  spawn: { cell: number; probability: number } | null;
  rows: Rows;
  value: number;
  basis: "mean" | "worst" | "best" | "floor" | "lost" | "leaf" | "cutoff" | "margin";
}

interface Mean {
  games: number;
  mean: number;
  ci95: [number, number] | null;
  /** What the engine needs to compare it with another. */
  moments: unknown;
}

interface Figures extends Mean {
  /** Scores of one source begin with the same games. */
  source: string;
  median: number;
  reached2048: number;
  truncated: number;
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

/** The player before any edit. */
interface Original {
  name: string;
  weights: Weights;
  rules: Checked["rules"];
  isTuned: boolean;
}

/** The weights that each shape had when it was left. */
type Shapes = Record<string, Weights>;

/** Weights to put in play. */
interface Source {
  name: string;
  weights: Weights;
  isTuned?: boolean;
  origin?: Original;
  shapes?: Shapes;
}

/** A set of weights that the browser keeps. Later pages must read it, so a new key is optional. */
interface Version extends Original {
  id: string;
  origin?: Original;
  shapes?: Shapes;
  /** That of all `scores` together. */
  score?: Mean;
  /** By their sources. */
  scores?: Record<string, Mean>;
  /** A score that was stored without its seed. */
  unpooled?: Mean;
}

interface Generation {
  games: number;
  mean: number;
  best: number;
}

interface Review {
  summary: string[];
  mistakes: { move: number; rows: Rows; played: Direction; better: Direction; sentences: string[] }[];
}

/** One line from a job. */
interface JobNews {
  job?: number;
  games?: number;
  played?: number;
  generation?: Generation;
  checkpoint?: string | null;
  scoring?: boolean;
  done?: boolean;
  score?: Figures;
  start?: Figures;
  losses?: Losses;
  review?: Review;
  checked?: Checked;
}
