// What a learner typed, and which of a question's known answers it is.

/**
 * @typedef {object} Known An answer that Python has marked.
 * @property {number | string} answer
 * @property {"right" | "wrong"} kind
 * @property {string} says As HTML.
 * @property {string} belief The misconception that leads to it, or "".
 */
/**
 * @typedef {object} Variant
 * @property {string} html
 * @property {string[]} options Empty if the answer is a number.
 * @property {number} tolerance 0 for a count.
 * @property {Known[]} known
 * @property {string} key
 * @property {string} working As HTML.
 */

/**
 * Throws an error that tells the learner what to type. An answer in the wrong format is not marked.
 * @param {string} typed
 * @param {Variant} variant
 */
export function readNumber(typed, variant) {
  // A phone may be set to type digits of double width.
  const text = typed.normalize("NFKC").trim();
  if (!variant.tolerance) return readCount(text);
  const proportion = readProportion(text);
  const right = Number(variant.key);
  const rough = proportion === Number(right.toFixed(1)) && !find(proportion, variant);
  if (rough) throw new Error("That is rounded too much to be marked. Give at least two decimal places.");
  return proportion;
}

/** @param {string} text */
function readCount(text) {
  if (!/^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text)) throw new Error("Type a whole number, such as 12 or 1500.");
  return Number(text.replace(/\D/g, ""));
}

/** @param {string} text */
function readProportion(text) {
  const fraction = text.match(/^(.+)\/(.+)$/);
  const decimal = text.match(/^(\d*[.,]?\d+) *(%?)$/);
  let value = Number.NaN;
  if (fraction) {
    const [top, bottom] = fraction.slice(1).map((part) => Number(part.replace(/(?<=\d),(?=\d{3}\b)/g, "")));
    value = top / bottom;
  } else if (decimal) {
    value = Number(decimal[1].replace(",", "."));
    // As in the lessons, a proportion above 1 can only be a percentage.
    if (decimal[2] || value > 1) value /= 100;
  }
  if (Number.isNaN(value)) throw new Error("Type one number, such as 0.375, 37.5% or 3/8.");
  if (value < 0 || value > 1) throw new Error("The answer must be from 0 to 1, or from 0% to 100%.");
  return value;
}

/**
 * @param {number | string} answer
 * @param {Variant} variant
 * @returns {Known}
 */
export function marked(answer, variant) {
  return find(answer, variant) ?? { answer, kind: "wrong", says: "Compare your steps with these.", belief: "" };
}

// In floating point, 0.756 - 0.75 is a little more than 0.006.
const ROUNDING_ERROR = 1e-9;

/** @type {(answer: number | string, variant: Variant) => Known | undefined} */
const find = (answer, { known, tolerance }) =>
  known.find((each) => each.answer === answer || Math.abs(+each.answer - +answer) <= tolerance + ROUNDING_ERROR);
