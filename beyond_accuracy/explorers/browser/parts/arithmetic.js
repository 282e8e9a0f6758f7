// The only formulas in the browser, for explorers with too many states for a table.
// Each has a twin in Python, and tests/explorers/test_explorer_arithmetic.py compares the two.

/** @typedef {"tp" | "fn" | "fp" | "tn"} Cell */
/** @typedef {Record<Cell, number>} Counts */
/** @typedef {{label: string, top: Cell[], bottom: Cell[], reason: string}} Proportion A metric as Python defines it. */

/**
 * @param {Counts} counts
 * @param {Cell[]} cells
 */
export function sumOf(counts, cells) {
  return cells.reduce((sum, cell) => sum + counts[cell], 0);
}

/**
 * 0/0 is NaN, which stands for undefined.
 * @param {Counts} counts
 * @param {Proportion} metric
 */
export function proportion(counts, metric) {
  return sumOf(counts, metric.top) / sumOf(counts, metric.bottom);
}

/** @param {Counts} counts */
export function baselineAccuracy({ tp, fn, fp, tn }) {
  return Math.max(tp + fn, fp + tn) / (tp + fp + fn + tn);
}

/**
 * @param {{fp: number, fn: number}} errors
 * @param {{fp: number, fn: number}} costs
 */
export function cost(errors, costs) {
  return costs.fp * errors.fp + costs.fn * errors.fn;
}

/**
 * The proportion of a whole population that falls into each cell.
 * @param {number} prevalence
 * @param {number} recall
 * @param {number} specificity
 * @returns {Counts}
 */
export function population(prevalence, recall, specificity) {
  const negatives = 1 - prevalence;
  return {
    tp: prevalence * recall,
    fn: prevalence * (1 - recall),
    fp: negatives * (1 - specificity),
    tn: negatives * specificity,
  };
}

/**
 * That population as 1,000 whole cases.
 * @param {number} prevalence
 * @param {number} recall
 * @param {number} specificity
 * @returns {Counts}
 */
export function thousandCases(prevalence, recall, specificity) {
  const positives = roundToEven(1000 * prevalence);
  const tp = roundToEven(positives * recall);
  const fp = roundToEven((1000 - positives) * (1 - specificity));
  return { tp, fn: positives - tp, fp, tn: 1000 - positives - fp };
}

/**
 * The same predictions, scored against labels whose errors are independent of the model's.
 * @param {Counts} truth
 * @param {number} missed the proportion of positives that are labelled negative
 * @param {number} invented the proportion of negatives that are labelled positive
 * @returns {Counts}
 */
export function relabelled({ tp, fn, fp, tn }, missed, invented) {
  return {
    tp: tp * (1 - missed) + fp * invented,
    fp: tp * missed + fp * (1 - invented),
    fn: fn * (1 - missed) + tn * invented,
    tn: fn * missed + tn * (1 - invented),
  };
}

/**
 * @param {number} precision
 * @param {number} recall
 */
export function arithmeticMean(precision, recall) {
  return (precision + recall) / 2;
}

/**
 * Computed from a matrix that has this precision and recall, step for step as in Python, so that both round alike.
 * @param {number} precision
 * @param {number} recall
 * @param {number} beta
 */
export function fBeta(precision, recall, beta) {
  const tp = precision * recall;
  const weight = beta ** 2;
  return tp && ((1 + weight) * tp) / ((1 + weight) * tp + (recall - tp) + weight * (precision - tp));
}

/**
 * Python's `round`, which takes an exact half to the even side.
 * @param {number} value
 */
function roundToEven(value) {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/**
 * A value from 0 to 1, to three decimals, or more if it takes more to show how far it is from either end.
 * @param {number} value
 * @param {string} [reason] why it can be undefined
 */
export function reading(value, reason) {
  if (Number.isNaN(value)) return reason ? `undefined: ${reason}` : "undefined";
  const gap = Math.min(value, 1 - value);
  const decimals = gap > 1e-12 && gap < 0.005 ? 1 - Math.floor(Math.log10(gap)) : 3;
  // toFixed takes an exact half upwards, so 1/16 would be 0.063 here and 0.062 in the lessons.
  const isHalf = (value * 2 ** (decimals + 1)) % 2 === 1;
  return (isHalf ? roundToEven(value * 10 ** decimals) / 10 ** decimals : value).toFixed(decimals);
}

/** @param {number} count */
export function grouped(count) {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
