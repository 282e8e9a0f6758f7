// A learner's answers, kept in this browser. docs/maintaining.md describes the format, which an export shares.
import { SITTINGS } from "../../assessment/final/sitting.js";
import { PLACE } from "./reading_place.js";

/**
 * @typedef {object} Work One exercise's.
 * @property {string} answer What is in its box, or the option last chosen.
 * @property {string} right The last answer that was right, or "" if none has been.
 * @property {string[]} others Answers that were put aside, by "Start again" or by an import.
 */
/** @typedef {Record<string, Work>} Answers By "lesson/exercise". */

const KEY = "beyond-accuracy-progress";
const VERSION = 1;
/** @type {Work} */
export const UNTRIED = { answer: "", right: "", others: [] };

/**
 * Throws an error whose message ends a sentence that began with the text's name.
 * @param {string} text
 * @returns {Answers}
 */
export function parse(text) {
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    throw new Error("is damaged, or is not an export of this course.");
  }
  if (record?.format !== KEY || !Number.isInteger(record.version)) throw new Error("is not an export of this course.");
  if (record.version > VERSION) throw new Error("comes from a newer edition of the course. Use it with that edition.");
  const { answers } = record;
  const isValid = (/** @type {[string, any]} */ [key, work]) =>
    key.includes("/") &&
    typeof work?.answer === "string" &&
    typeof work.right === "string" &&
    Array.isArray(work.others) &&
    work.others.every((/** @type {unknown} */ other) => typeof other === "string");
  if (answers?.constructor !== Object || !Object.entries(answers).every(isValid)) throw new Error("is damaged.");
  return answers;
}

/** @param {Answers} answers */
function serialize(answers) {
  return JSON.stringify({ format: KEY, version: VERSION, answers }, null, 1);
}

/** What is stored, as it stands, so that even a damaged record can be exported. */
export function exported() {
  try {
    return localStorage.getItem(KEY) ?? serialize({});
  } catch {
    throw new Error("This browser does not let the page keep your answers, so they will be lost when you leave it.");
  }
}

export function stored() {
  const text = exported();
  try {
    return parse(text);
  } catch (error) {
    throw new Error(
      `The work that this browser holds ${/** @type {Error} */ (error).message} It has been left as it is, and new ` +
        "answers are not being kept. On the contents page you can export it and then erase it.",
    );
  }
}

/**
 * Reads afresh each time, so that two open lessons do not undo each other.
 * @param {(answers: Answers) => void} change
 */
export function update(change) {
  const answers = stored();
  change(answers);
  try {
    localStorage.setItem(KEY, serialize(answers));
  } catch {
    throw new Error("This browser has no room to keep more answers. On the contents page you can export what it has.");
  }
}

/**
 * Add an export's answers to those that are here. Where both have one, the export's is put aside, and neither is lost.
 * @param {Answers} incoming
 * @returns {number} how many were put aside
 */
export function merge(incoming) {
  let conflicts = 0;
  update((answers) => {
    for (const [key, theirs] of Object.entries(incoming)) {
      const ours = answers[key] ?? UNTRIED;
      const answer = ours.answer || theirs.answer;
      const right = ours.right || theirs.right;
      const others = [...new Set([...ours.others, ...theirs.others, theirs.right, theirs.answer])];
      answers[key] = { answer, right, others: others.filter((other) => other && other !== answer && other !== right) };
      if (theirs.answer && theirs.answer !== answer) conflicts += 1;
    }
  });
  return conflicts;
}

export function erase() {
  for (const key of Object.keys(localStorage)) {
    if (key === KEY || key === PLACE || key.startsWith(SITTINGS)) localStorage.removeItem(key);
  }
}

/**
 * Call `show` now, when another tab changes the answers, and when the Back button brings this page out of storage.
 * @param {() => void} show
 */
export function onStoredChange(show) {
  addEventListener("storage", (event) => event.key !== PLACE && show());
  addEventListener("pageshow", (event) => event.persisted && show());
  show();
}
