// A model's true precision and recall, and those measured against labels that have errors.
import { population, proportion, reading, relabelled } from "../parts/arithmetic.js";
import { menu, slider } from "../parts/controls.js";
import { dial } from "../parts/dial.js";
import { box } from "../parts/dom.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { PREVALENCES, prevalenceChart } from "../parts/prevalence.js";
import { explorer } from "../parts/shell.js";

/** @param {import("../parts/shell.js").App<{skills: Record<string, [number, number]>, metrics: Record<string, import("../parts/arithmetic.js").Proportion>}>} app */
function build(app) {
  const dials = ["prevalence", "missed", "invented"].map((name) => dial(app, name));
  /** @param {number} at */
  const truth = (at) => population(at, ...app.table.skills[app.get("model")]);
  /** @param {number} at */
  const measured = (at) => relabelled(truth(at), app.get("missed"), app.get("invented"));
  const here = dials[0].value;
  const metrics = Object.values(app.table.metrics);
  /** @param {import("../parts/arithmetic.js").Proportion} metric */
  const readings = (metric) => [
    { name: `true ${metric.label}`, text: reading(proportion(truth(here()), metric)), line: "baseline" },
    { name: `measured ${metric.label}`, text: reading(proportion(measured(here()), metric)), line: metric.label },
  ];
  const panels = metrics.map((metric) => {
    /** @param {typeof truth} counts */
    const curve = (counts) => PREVALENCES.map((at) => [at, proportion(counts(at), metric)]);
    const point = () => [here(), proportion(measured(here()), metric)];
    const picture = prevalenceChart(app, dials[0], metric.label, point, ({ line }) => [
      line(curve(truth), "baseline"),
      line(curve(measured), metric.label),
    ]);
    return box(
      "panel",
      meters(app, () => readings(metric)),
      picture,
    );
  });
  const [prevalence, ...errorRates] = dials.map((each) => slider(app, each));
  return {
    controls: [...menu(app, "model"), prevalence, box("panels", ...errorRates)],
    picture: panels,
    hint: "Drag either point. The annotator's errors are assumed to be independent of the model's.",
    summary: () => readingsInWords(metrics.flatMap(readings)),
  };
}

export const render = explorer(build);
