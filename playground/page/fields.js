// Shows a refusal next to the field that it is about.

import { Refusal } from "./api.js";
import { make, part } from "./dom.js";

/** The message that each control has. @type {WeakMap<Element, HTMLElement>} */
const messages = new WeakMap();
let marks = 0;

/** Puts an error below a control's field, or takes it away. @param {Element} control @param {unknown} [error] @returns {void} */
export function mark(control, error) {
  messages.get(control)?.remove();
  control.removeAttribute("aria-invalid");
  control.removeAttribute("aria-describedby");
  if (error === undefined) return;
  const message = make("p", { class: "problem", role: "alert", id: `problem-${++marks}` }, textOf(error));
  messages.set(control, message);
  control.closest(".field")?.append(message);
  control.closest("details")?.setAttribute("open", "");
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", message.id);
}

/** @param {unknown} error @returns {string} */
export const textOf = (error) => (error instanceof Error ? error.message : String(error));

/** An error, and a sentence after it. @param {unknown} error @param {string} sentence @returns {string} */
export const followedBy = (error, sentence) => `${textOf(error).replace(/(?<![.?])$/, ".")} ${sentence}`;

/** The problem, if there is one, of one section of the page. */
export class Problem {
  /** @type {Element | undefined} */
  #marked;

  /** @param {string} id The paragraph for problems that belong to no field. */
  constructor(id) {
    this.paragraph = part(id);
  }

  /** @param {unknown} error @param {Element} [control] By default, the one that the error names. @returns {void} */
  show(error, control = error instanceof Refusal ? controlAt(error.field) : undefined) {
    this.clear();
    if (control?.closest(".field")) mark((this.#marked = control), error);
    else this.paragraph.textContent = textOf(error);
  }

  /** @returns {void} */
  clear() {
    this.paragraph.textContent = "";
    if (this.#marked) mark(this.#marked);
    this.#marked = undefined;
  }
}

/** The control at a path such as `terms[0].weights[1][2]`, or at the most of it. @param {string | null} path @returns {Element | undefined} */
function controlAt(path) {
  if (!path) return undefined;
  const control = document.querySelector(`[data-field="${CSS.escape(path)}"]`);
  return control ?? controlAt(path.slice(0, Math.max(0, path.lastIndexOf("."), path.lastIndexOf("["))));
}
