// The game: its positions so far, and some that the server has played ahead. The server alone knows the rules.

import { ask } from "./api.js";
import { Problem } from "./fields.js";

/**
 * What decides a position: the start, and each move's first letter.
 * @typedef {{ seed: string, board: string | null, moves: string, direction?: Direction }} Course
 * @typedef {Course & Position & { analysis?: Analysis }} Frame
 */

/** Sends `change` whenever there is something new to show. */
export class Game extends EventTarget {
  isPlaying = false;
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

  /** @param {string} seed */
  constructor(seed) {
    super();
    this.seed = seed;
  }

  /** @returns {Frame | undefined} */
  get frame() {
    return this.#frames[this.#index];
  }

  /** @returns {boolean} */
  get canUndo() {
    return this.#index > 0 || Boolean(this.frame?.moves);
  }

  /** Goes on from the same position, unless the rules have changed. @param {Checked} player @returns {void} */
  setPlayer(player) {
    if (player === this.player) return;
    if (JSON.stringify(player.rules) !== JSON.stringify(this.player?.rules)) this.#frames = [];
    this.player = player;
    if (this.frame) this.#revisit(this.#index);
    else this.#follow({ seed: this.seed, board: null, moves: "" }, 0);
  }

  /** Begins again, which can be undone. @param {string} seed @param {boolean} keepsBoard Whether a typed one stays the start. @returns {void} */
  restart(seed, keepsBoard) {
    this.#act(() => {
      const board = (keepsBoard && this.frame?.board) || null;
      const isThere = this.frame?.seed === seed && this.frame.board === board && this.frame.moves === "";
      return this.#follow({ seed, board, moves: "" }, this.frame && !isThere ? this.#index + 1 : this.#index);
    });
  }

  /** Goes to a position of an earlier visit, or else stays. @param {Course} course @returns {Promise<void>} */
  async resume({ seed, board, moves }) {
    this.pause();
    if ((await this.#follow({ seed, board, moves }, 0)) || this.frame) return;
    await this.#follow({ seed: this.seed, board: null, moves: "" }, 0);
    this.problem.show("the position of the address or of the last visit cannot be played, so this is a new game");
  }

  /** Starts from a board, if the server accepts it. @param {string} board @returns {Promise<boolean>} */
  setBoard(board) {
    return this.#follow({ seed: this.seed, board, moves: "" }, this.#index + 1);
  }

  /** @param {Direction} direction @returns {void} */
  move(direction) {
    this.#act(() => this.#slide(direction));
  }

  /** @returns {void} */
  step() {
    this.#act(async () => this.#slide(await this.advice()));
  }

  /** @returns {void} */
  undo() {
    this.#act(() => {
      const frame = this.frame;
      if (this.#index > 0) return this.#revisit(this.#index - 1);
      // The moves before a resumed position are known only by their letters.
      return frame?.moves && this.#follow({ seed: frame.seed, board: frame.board, moves: frame.moves.slice(0, -1) }, 0);
    });
  }

  /** The move that the player would make. @returns {Promise<Direction | null | undefined>} */
  async advice() {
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
      // Time spent waiting for the server, or in a hidden tab, is not made up for.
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
    return this.#follow(frame, index);
  }

  /**
   * Puts the course's position at `index`, in place of all that follow, and says whether it did.
   * @param {Course} course @param {number} index
   * @param {number} [ahead] If given, so many more moves are played, and all are kept for later.
   * @returns {Promise<boolean>}
   */
  #follow(course, index, ahead) {
    this.#request?.controller.abort();
    const [controller, { seed, board, moves }] = [new AbortController(), course];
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
          if (ahead === undefined) [this.#index, this.seed] = [index, seed];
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
          placed(false);
        });
      this.#request = { controller, ended };
    });
  }

  /** @returns {void} */
  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {Course} course @param {Direction} direction @returns {Course} */
function after({ seed, board, moves }, direction) {
  return { seed, board, moves: moves + direction[0], direction };
}
