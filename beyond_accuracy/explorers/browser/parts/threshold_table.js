// Look a threshold up in the tables that explorers/sweep_tables.py makes.
import { menu, stepper } from "./controls.js";
import { among, goNear, gripOf, typedNumber } from "./dial.js";
import { box } from "./dom.js";
import { live, sayIfMissing } from "./shell.js";

/**
 * @typedef {object} Rows Columns, by rising threshold.
 * @property {number[]} top
 * @property {(number | null)[]} floor
 * @property {number[]} place
 * @property {Record<import("./arithmetic.js").Cell, number[]>} counts
 * @property {Record<string, string[]>} readings
 */
/**
 * @typedef {object} ThresholdTable One set of data.
 * @property {string[]} classes
 * @property {import("./chart.js").Axis} axis
 * @property {number[]} stops
 * @property {string[]} texts
 * @property {number[]} places
 * @property {number[]} grips
 * @property {number} start
 * @property {Rows[]} sweeps
 */
/**
 * @template [More={}]
 * @typedef {import("./shell.js").App<{sets: (ThresholdTable & More)[], labels: Record<string, string>, metrics: string[]}>} ThresholdApp
 */
/** @typedef {{counts: import("./arithmetic.js").Counts, readings: Record<string, string>}} Row */

/**
 * @template More
 * @param {ThresholdApp<More>} app
 */
export function chosenSet(app) {
  return app.table.sets[app.get("dataset") ?? 0];
}

/**
 * Nothing, if the threshold lies between two rows of a sweep that was too long to send whole.
 * @param {Rows} rows
 * @param {number} threshold
 * @returns {Row[]}
 */
export function rowAt({ top, floor, counts, readings }, threshold) {
  const i = top.findIndex((highest) => highest >= threshold);
  if (i < 0 || threshold <= (floor[i] ?? -Infinity)) return [];
  return [
    {
      counts: { tp: counts.tp[i], fn: counts.fn[i], fp: counts.fp[i], tn: counts.tn[i] },
      readings: Object.fromEntries(Object.entries(readings).map(([name, texts]) => [name, texts[i]])),
    },
  ];
}

/**
 * The threshold on show, with a row for each sweep. If its counts are not available, it is the nearest stop.
 * @param {ThresholdApp} app
 * @returns {{text: string, rule: string, place: number, rows: Row[], wanted?: string}}
 */
export function currentThreshold(app, threshold = app.get("threshold")) {
  const { stops, texts, places, sweeps } = chosenSet(app);
  /** @type {{dataset: number, at: number, text: string, sweeps: Rows[]} | undefined} */
  const sent = app.get("_exact");
  const exact = sent?.at === threshold && sent?.dataset === (app.get("dataset") ?? 0) ? sent : undefined;
  const rows = (exact?.sweeps ?? sweeps).flatMap((table) => rowAt(table, threshold));
  const index = among(stops, threshold);
  if (rows.length < sweeps.length)
    return { ...currentThreshold(app, stops[Math.round(index)]), wanted: String(threshold) };
  const text = texts[stops.indexOf(threshold)] ?? exact?.text ?? shortened(threshold, sweeps);
  const [below, above] = [places[Math.floor(index)], places[Math.ceil(index)]];
  const rule = text.startsWith("flag") ? text : `flag from ${text} up`;
  return { text, rule, place: below + (index % 1) * (above - below), rows };
}

/**
 * A linked slider sends 0.35000000000000003. That reads as 0.35, unless a score lies between the two.
 * @param {number} threshold
 * @param {Rows[]} sweeps
 */
function shortened(threshold, sweeps) {
  const short = Number(threshold.toPrecision(15));
  const same = sweeps.every(({ top }) => top.every((highest) => highest >= short === highest >= threshold));
  return String(same ? short : threshold);
}

/**
 * @param {ThresholdApp} app
 * @returns {import("./dial.js").Dial}
 */
export function thresholdDial(app) {
  sayIfMissing(app, () => {
    const { text, wanted } = currentThreshold(app);
    return wanted && `Showing ${text}. With this many cases, the counts at ${wanted} need a running notebook.`;
  });
  return {
    label: "Threshold",
    stops: () => chosenSet(app).stops,
    value: () => app.get("threshold"),
    set: (threshold) => app.set({ threshold }),
    text: () => currentThreshold(app).text,
    read(typed) {
      const { stops, texts } = chosenSet(app);
      const value = stops[texts.indexOf(typed === "inf" ? "flag nothing" : typed)] ?? typedNumber(typed);
      return Number.isFinite(value) ? value : "The threshold takes one number, such as 0.35.";
    },
  };
}

/**
 * The choice of data, and the threshold's box or slider.
 * @param {ThresholdApp} app
 * @param {import("./dial.js").Dial} control
 */
export function thresholdControls(app, control, kind = stepper) {
  const data = menu(app, "dataset", (index) => ({ threshold: app.table.sets[index].start }));
  const setter = kind(app, control);
  setter.classList.add("threshold");
  return [...data, setter];
}

/** @param {ThresholdApp} app */
export function ruleInWords(app) {
  return live(app, box("title"), () => [`Rule: ${currentThreshold(app).rule}`]);
}

/**
 * The handle of an upright threshold line.
 * @param {ThresholdApp} app
 * @param {import("./dial.js").Dial} control
 * @param {string} name
 * @param {number} level how far down the sheet it sits
 * @returns {import("./chart.js").Mover}
 */
export function lineMover(app, control, name, level) {
  return {
    kind: "cut",
    grip: gripOf(control, name),
    at: (frame) => [frame.x(currentThreshold(app).place), level],
    drag: (x, _, frame) => goNear(control, (_stop, i) => Math.abs(frame.x(chosenSet(app).grips[i]) - x)),
  };
}

/**
 * A metric against the threshold, as points from 0 to 1.
 * @param {Rows} rows
 * @param {string} metric
 */
export function metricCurve({ place, floor, readings }, metric) {
  return readings[metric].flatMap((text, i) => {
    const point = [place[i], Number(text)];
    // With no score between this row and the one before, the metric is level all the way back to it.
    return floor[i] === null ? [[place[i - 1] ?? 0, point[1]], point] : [point];
  });
}
