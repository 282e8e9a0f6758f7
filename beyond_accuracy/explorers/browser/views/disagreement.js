// Two models' thresholds, and the cases that only one of the two gets right.
import { grouped } from "../parts/arithmetic.js";
import { slider } from "../parts/controls.js";
import { among, dial } from "../parts/dial.js";
import { box, userText } from "../parts/dom.js";
import { dots, keyMark, lattice } from "../parts/dots.js";
import { meters } from "../parts/meters.js";
import { sheet } from "../parts/sheet.js";
import { explorer, live, sayIfMissing } from "../parts/shell.js";

/** @typedef {{name: string, flagged: string[], accuracy: string[]}} Readings One model's numbers at each of its stops. */
/** @typedef {{stops?: number[][], models: Readings[], only_right: number[][][]}} Pairs */

const MOST_DOTS = 1500;
const SETTINGS = ["first", "second"];
/** @type {import("../parts/arithmetic.js").Cell[]} */
const RIGHT = ["tp", "tn"];

/** @param {import("../parts/shell.js").App<Pairs & {classes: string[], total: number}>} app */
function build(app) {
  const { models, classes, total } = app.table;
  /** @type {() => Pairs} The kernel sends the table again with any threshold that was typed between two stops. */
  const pairs = () => (app.get("_exact")?.models ? app.get("_exact") : app.table);
  /** @param {number} model */
  const stops = (model) => pairs().stops?.[model] ?? app.table.controls[SETTINGS[model]].stops;
  /** @param {number} model */
  const stop = (model) => Math.round(among(stops(model), app.get(SETTINGS[model])));
  /** @param {number} model */
  const shown = (model) => stops(model)[stop(model)];
  const dials = SETTINGS.map((name, model) => ({ ...dial(app, name), text: () => String(shown(model)) }));
  sayIfMissing(app, () => {
    const model = dials.findIndex((each, i) => each.value() !== shown(i));
    if (model < 0) return undefined;
    return `Showing ${shown(model)}. The counts at ${dials[model].value()} need a running notebook.`;
  });
  /** @param {number} model */
  const pile = (model) => pairs().only_right[stop(0)][stop(1)].slice(2 * model, 2 * model + 2);
  /** @param {number} model */
  const alone = (model) => pile(model)[0] + pile(model)[1];
  // Dots keep one size at every setting, so that two piles can always be compared by eye.
  const largest = Math.max(1, ...app.table.only_right.flat().map(([a, b, c, d]) => Math.max(a + b, c + d)));
  const casesInADot = Math.ceil(largest / MOST_DOTS);

  const panels = models.map(({ name }, model) => {
    const picture = sheet(app, 170, (room) => {
      const { places, size } = lattice(room, Math.max(largest, alone(0), alone(1)) / casesInADot + 2);
      const [tp, tn] = pile(model).map((count) => Math.ceil(count / casesInADot));
      return [dots("tp", places(0, tp), size), dots("tn", places(tp, tn), size)];
    });
    const key = live(app, box("key one-column"), () =>
      RIGHT.map((cell, i) =>
        box("", keyMark(cell), `${grouped(pile(model)[i])} `, userText(classes[i]), i ? ", not flagged" : ", flagged"),
      ),
    );
    const readings = () => [
      { name: `proportion flagged by ${name}`, text: pairs().models[model].flagged[stop(model)] },
      { name: "its accuracy", text: pairs().models[model].accuracy[stop(model)] },
    ];
    const title = live(app, box("title"), () => ["Only ", userText(name), ` is right: ${grouped(alone(model))}`]);
    return box("panel", meters(app, readings), title, key, picture);
  });
  const overall = () => `Discordant pairs: ${grouped(alone(0) + alone(1))} of ${grouped(total)} cases`;
  return {
    controls: dials.map((each) => slider(app, each)),
    picture: [live(app, box("words"), () => [overall()]), ...panels],
    hint: `Each dot is ${casesInADot > 1 ? `up to ${grouped(casesInADot)} cases` : "a case"} that the other model gets wrong.`,
    summary: () =>
      [overall(), ...models.map(({ name }, i) => `Only ${name} is right: ${grouped(alone(i))}`)].join(". "),
  };
}

export const render = explorer(build);
