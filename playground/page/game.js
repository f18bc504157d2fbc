// The game: its positions so far, and some that the engine has played ahead. The engine alone knows the rules.

import { ask } from "./api.js";
import { Problem } from "./fields.js";

/** @typedef {Course & Position & { direction?: Direction, analysis?: Analysis, isHinted?: boolean, wasAdvising?: boolean, isRestored?: boolean, made?: Direction }} Frame */

const MOST_LEFT = 5;

/** Sends `change` whenever there is something new to show. */
export class Game extends EventTarget {
  isPlaying = false;
  /** Whether the game is played elsewhere, so that the user reports each spawn. */
  isAdvising = false;
  /** Games that other rules have interrupted, the latest last. @type {Aside[]} */
  aside = [];
  /** If set, a search that takes more milliseconds than this waits until the user asks for it. @type {number | undefined} */
  patience;
  /** Moves a second. */
  speed = 1;
  /** @type {Checked | undefined} */
  player;
  problem = new Problem("game-problem");
  /** @type {Frame[]} */
  #frames = [];
  #index = 0;
  /** @type {{ controller: AbortController, ended: Promise<void> } | undefined} */
  #request;
  /** Keeps quick key presses in order. @type {Promise<unknown>} */
  #actions = Promise.resolve();
  #animation = 0;
  /** What is to be shown while there is no frame. @type {Course} */
  #awaited;
  /** @type {(source: Source) => Promise<unknown>} */
  #bringBack;
  /** The player's. @type {Source | undefined} */
  #source;

  /** @param {string} seed @param {(source: Source) => Promise<unknown>} bringBack Puts earlier weights in play. */
  constructor(seed, bringBack) {
    super();
    [this.#awaited, this.#bringBack] = [{ seed, board: null, moves: "" }, bringBack];
  }

  /** @returns {Course} */
  get course() {
    const { seed, board, moves } = this.frame ?? this.#awaited;
    return { seed, board, moves };
  }

  /** @returns {string} */
  get seed() {
    return this.course.seed;
  }

  /** @returns {Frame | undefined} */
  get frame() {
    return this.#frames[this.#index];
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.#index > 0 || Boolean(this.frame?.moves) || this.undoesToAside;
  }

  /** @returns {boolean} */
  get undoesToAside() {
    return this.#index === 0 && !this.frame?.moves && this.aside.length > 0;
  }

  /** While it advises, the move that is made elsewhere, and the board after it. @returns {{ direction: Direction, rows: Rows } | undefined} */
  get advised() {
    const { analysis, made = analysis?.best, legal = [] } = this.frame ?? {};
    const move = analysis?.moves.find(({ direction }) => direction === made && legal.includes(direction));
    return this.isAdvising && move?.rows ? { direction: move.direction, rows: move.rows } : undefined;
  }

  /** Goes on from the same position. On another shape or with other spawns, that waits for its own. @param {Checked} player @param {Source} source @returns {void} */
  setPlayer(player, source) {
    const [before, course, earlier] = [this.player, this.course, this.#source];
    this.#source = source;
    if (player === before) return;
    this.player = player;
    if (before && earlier && kindOf(before) !== kindOf(player)) {
      const back = this.aside.find(({ kind }) => kind === kindOf(player));
      this.aside = this.aside.filter((other) => other !== back);
      const left = { kind: kindOf(before), course, source: earlier, isAdvising: this.isAdvising };
      if (course.moves || course.board) this.aside.push(left);
      [this.#frames, this.#index, this.isAdvising] = [[], 0, back?.isAdvising ?? false];
      this.#awaited = back?.course ?? { seed: course.seed, board: null, moves: "" };
    }
    if (this.frame) this.#revisit(this.#index);
    else this.#follow(this.#awaited, 0);
  }

  /** Begins again, which can be undone. @param {string} seed @param {boolean} keepsBoard Whether a typed one stays the start. @returns {void} */
  restart(seed, keepsBoard) {
    this.#act(() => {
      this.#leave();
      this.isAdvising = false;
      const board = (keepsBoard && this.frame?.board) || null;
      const isThere = this.frame?.seed === seed && this.frame.board === board && this.frame.moves === "";
      return this.#follow({ seed, board, moves: "" }, this.frame && !isThere ? this.#index + 1 : this.#index);
    });
  }

  /**
   * Goes to a position, or else stays. Undo leads back, unless nothing was played.
   * @param {Course} course @param {boolean} isAdvising @returns {Promise<void>}
   */
  async resume({ seed, board, moves }, isAdvising) {
    this.pause();
    const [before, course] = [this.course, { seed, board, moves }];
    const isThere = Boolean(this.frame) && JSON.stringify(before) === JSON.stringify(course);
    if (isThere) return this.#setAdvising(isAdvising);
    const isKept = this.frame && (this.#index > 0 || before.moves || before.board);
    this.#leave();
    // Without a frame, a change of the player meanwhile goes to this position too.
    if (!isKept) [this.#frames, this.#index, this.#awaited] = [[], 0, course];
    this.isAdvising = isAdvising;
    if ((await this.#follow(course, isKept ? this.#index + 1 : 0)) !== false) return;
    [this.isAdvising, this.#awaited] = [false, before];
    await this.#follow(before, this.#index);
    this.problem.show("the position of the address or of the last visit cannot be played, so this is another game");
  }

  /** Goes through the games of a visit, and stays at the last. Keys wait for that. @param {Played[]} games @returns {Promise<unknown>} */
  restore(games) {
    this.#act(async () => {
      for (const [index, played] of games.entries()) {
        if (index > 0 && this.frame) this.frame.isRestored = true;
        await this.resume(played, played.isAdvising ?? false);
      }
    });
    return this.#actions;
  }

  /** Waits for the actions under way. @returns {Promise<unknown>} */
  settled() {
    return this.#actions;
  }

  /** Starts from a board, if the engine accepts it. @param {string} board @param {boolean} isAdvising @returns {Promise<boolean>} */
  async setBoard(board, isAdvising) {
    this.#leave();
    const isAccepted = await this.#follow({ seed: this.seed, board, moves: "" }, this.#index + 1);
    if (isAccepted) this.isAdvising = isAdvising;
    this.#tell();
    return Boolean(isAccepted);
  }

  /** @returns {void} */
  endAdvice() {
    this.#setAdvising(false);
  }

  /** @param {boolean} isAdvising @returns {void} */
  #setAdvising(isAdvising) {
    this.isAdvising = isAdvising;
    this.#tell();
  }

  /** Notes how the position was played, for an Undo that returns to it. @returns {void} */
  #leave() {
    if (this.frame) this.frame.wasAdvising ??= this.isAdvising;
  }

  /** The last few games that Undo leads back to, without those that are only the start of another. @returns {Played[]} */
  get left() {
    const left = this.#frames
      .slice(0, this.#index)
      .filter((it) => it.wasAdvising !== undefined && (it.moves || it.board));
    const games = left.filter((frame) => !left.some((other) => leadsTo(frame, other))).slice(-MOST_LEFT);
    return games.map(({ seed, board, moves, wasAdvising }) => ({ seed, board, moves, isAdvising: wasAdvising }));
  }

  /** While it advises, this only says which move was made elsewhere. @param {Direction} direction @returns {void} */
  move(direction) {
    this.#act(async () => {
      if (!this.isAdvising) return this.#slide(direction);
      await this.#advice();
      if (this.frame?.legal.includes(direction)) this.frame.made = direction;
      this.#tell();
    });
  }

  /** Follows a move that was made elsewhere. @param {Direction} direction @param {number} cell @param {number} tile @returns {void} */
  report(direction, cell, tile) {
    const frame = this.frame;
    this.#act(
      () => frame && frame === this.frame && this.#follow(after(frame, direction, `${cell}.${tile}`), this.#index + 1),
    );
  }

  /** @returns {void} */
  hint() {
    this.#act(async () => {
      if ((await this.#advice()) && this.frame) this.frame.isHinted = true;
      this.#tell();
    });
  }

  /** @returns {void} */
  step() {
    this.#act(async () => this.#slide(await this.#advice()));
  }

  /** @returns {void} */
  undo() {
    this.#act(() => {
      const frame = this.frame;
      const before = this.#frames[this.#index - 1];
      // The moves before a resumed position are known only by their text.
      if (frame?.moves && (!before || (before.isRestored && !leadsTo(frame, before)))) {
        return this.#follow({ ...this.course, moves: frame.moves.replace(/\D(\d+\.\d+)?$/, "") }, this.#index);
      }
      this.isAdvising = before?.wasAdvising ?? this.isAdvising;
      if (before) return this.#revisit(this.#index - 1);
      return this.undoesToAside && this.#bringBack(this.aside[this.aside.length - 1].source);
    });
  }

  /** The move that the player would make. @returns {Promise<Direction | null | undefined>} */
  async #advice() {
    if (!this.frame?.analysis && !this.#request) this.#revisit(this.#index);
    if (!this.frame?.analysis) await this.#request?.ended;
    return this.frame?.analysis?.best;
  }

  /** @returns {void} */
  pause() {
    cancelAnimationFrame(this.#animation);
    this.isPlaying = false;
    this.#tell();
  }

  /** @returns {void} */
  play() {
    let [due, lastTick] = [1, performance.now()];
    /** @param {number} now @returns {void} */
    const tick = (now) => {
      // Time spent waiting for the engine, or in a hidden tab, is not made up for.
      due = Math.min(due, 1) + Math.min(Math.max(now - lastTick, 0) / 1000, 0.25) * this.speed;
      lastTick = now;
      const steps = Math.min(Math.floor(due), this.#frames.length - 1 - this.#index);
      if (steps > 0) {
        [this.#index, due] = [this.#index + steps, due - steps];
        this.#tell();
      }
      if (this.frame?.legal.length === 0 && !this.#request) return this.pause();
      this.#playAhead();
      this.#animation = requestAnimationFrame(tick);
    };
    this.isPlaying = true;
    this.#tell();
    this.#actions.then(() => {
      cancelAnimationFrame(this.#animation);
      if (this.isPlaying) this.#animation = requestAnimationFrame(tick);
    });
  }

  /** Keeps about half a second of moves in store. @returns {void} */
  #playAhead() {
    const [last, wanted] = [this.#frames.at(-1), Math.ceil(this.speed / 2)];
    if (this.#request || !last?.legal.length || this.#frames.length - 1 - this.#index > wanted) return;
    if (last.analysis?.best) this.#follow(after(last, last.analysis.best), this.#frames.length, wanted);
    else this.#revisit(this.#index);
  }

  /** @param {() => unknown} action @returns {void} */
  #act(action) {
    if (this.isPlaying) this.pause();
    this.#actions = this.#actions.then(action);
  }

  /** @param {Direction | null | undefined} direction @returns {Promise<unknown>} */
  async #slide(direction) {
    return (
      direction && this.frame?.legal.includes(direction) && this.#follow(after(this.frame, direction), this.#index + 1)
    );
  }

  /** Shows a known position with a fresh analysis. @param {number} index @returns {Promise<unknown>} */
  async #revisit(index) {
    const frame = this.#frames[index];
    if (!frame) return;
    [this.#index, this.#frames.length] = [index, index + 1];
    delete frame.analysis;
    return this.#follow(this.course, index);
  }

  /**
   * Puts the course's position at `index`, in place of all that follow, and says whether it did, unless another took its place.
   * @param {Course & { direction?: Direction }} course @param {number} index
   * @param {number} [ahead] If given, so many more moves are played, and all are kept for later.
   * @returns {Promise<boolean | undefined>}
   */
  #follow(course, index, ahead) {
    this.#request?.controller.abort();
    const [controller, { seed, board, moves }, patience] = [new AbortController(), course, this.patience];
    return new Promise((placed) => {
      /** @type {Frame | undefined} */
      let last;
      /** @param {{ position: Position } | { analysis: Analysis }} answer @returns {void} */
      const take = (answer) => {
        if ("analysis" in answer) {
          if (last) last.analysis = answer.analysis;
        } else if (last?.analysis?.best) {
          this.#frames.push((last = { ...after(last, last.analysis.best), ...answer.position }));
        } else {
          this.#frames.splice(index, Infinity, (last = { ...course, ...answer.position }));
          if (ahead === undefined) this.#index = index;
          if (patience) setTimeout(() => last?.analysis || this.#holdBack(controller), patience);
          this.problem.clear();
          placed(true);
        }
        if (last === this.frame) this.#tell();
      };
      const request = { ask: "play", weights: this.player?.weights, seed, board, moves, ahead: ahead ?? 0 };
      const ended = ask(request, take, controller.signal)
        .catch((error) => {
          this.problem.show(error);
          this.pause();
        })
        .finally(() => {
          if (this.#request?.controller === controller) this.#request = undefined;
          placed(controller.signal.aborted ? undefined : false);
        });
      this.#request = { controller, ended };
    });
  }

  /** @param {AbortController} search @returns {void} */
  #holdBack(search) {
    if (this.#request?.controller !== search) return;
    search.abort();
    this.#request = undefined;
    this.problem.show("this player searches for long, so it waits until you press Hint");
    this.#tell();
  }

  /** @returns {void} */
  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

/** Whether one course is only the start of another. @param {Course} start @param {Course} other @returns {boolean} */
const leadsTo = ({ seed, board, moves }, other) =>
  other.seed === seed && other.board === board && other.moves !== moves && other.moves.startsWith(moves);

/** A game's moves can be repeated under any rules of the same kind. @param {Checked} player @returns {string} */
const kindOf = ({ rules }) => `${rules.shape} ${rules.spawn}`;

/** @param {Course} course @param {Direction} direction @param {string} [spawn] @returns {Course & { direction: Direction }} */
function after({ seed, board, moves }, direction, spawn = "") {
  return { seed, board, moves: moves + direction[0] + spawn, direction };
}
