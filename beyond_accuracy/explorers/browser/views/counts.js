// A confusion matrix of dots, over a metric written as a fraction of its cells.
import { grouped, proportion, reading, sumOf } from "../parts/arithmetic.js";
import { menu, slider } from "../parts/controls.js";
import { dial } from "../parts/dial.js";
import { box, html } from "../parts/dom.js";
import { dots, lattice } from "../parts/dots.js";
import { CELLS, matrixOf } from "../parts/matrix.js";
import { sheet } from "../parts/sheet.js";
import { explorer, live } from "../parts/shell.js";

const NAMES = { tp: "true positive", fn: "false negative", fp: "false positive", tn: "true negative" };

/** @param {import("../parts/shell.js").App<{classes: string[], metrics: Record<string, import("../parts/arithmetic.js").Proportion>}>} app */
function build(app) {
  const counts = () => ({ tp: app.get("tp"), fn: app.get("fn"), fp: app.get("fp"), tn: app.get("tn") });
  const metric = () => app.table.metrics[app.get("metric") ?? "accuracy"];
  const result = () => reading(proportion(counts(), metric()), metric().reason);
  const capacity = app.table.controls.tp.stops.at(-1);

  const cells = CELLS.map((cell) => {
    const title = live(app, box("count"), () => [
      html("strong", {}, grouped(app.get(cell))),
      html("span", { class: "spelt" }, ` ${NAMES[cell]}${app.get(cell) === 1 ? "" : "s"}`),
      ` (${cell.toUpperCase()})`,
    ]);
    const cases = sheet(app, capacity > 300 ? 100 : 76, (room) => {
      const { places, size } = lattice(room, capacity);
      return [dots(cell, places(0, app.get(cell)), size)];
    });
    const element = html("td", { class: `${cell} dotted` }, title, cases);
    app.watch(() => {
      element.classList.toggle("above", metric().top.includes(cell));
      element.classList.toggle("unlit", !metric().bottom.includes(cell));
    });
    return element;
  });

  /** @type {(some: import("../parts/arithmetic.js").Cell[], kind: string) => HTMLElement} */
  const terms = (some, kind) => {
    const each = some.map((cell) => box(`term ${cell} ${kind}`, `${cell.toUpperCase()} ${grouped(app.get(cell))}`));
    return box(`terms ${kind}`, ...each.flatMap((term) => [" + ", term]).slice(1));
  };
  const fraction = live(app, box("fraction"), () => [
    `${metric().label} =`,
    box("", terms(metric().top, "above"), html("span", { class: "unseen" }, " over "), terms(metric().bottom, "below")),
    html("strong", {}, `= ${result()}`),
  ]);

  const sliders = CELLS.map((cell) => slider(app, dial(app, cell)));
  return {
    controls: [...menu(app, "metric"), box("four", ...sliders)],
    picture: [
      box(
        "panel",
        matrixOf(app, () => app.table.classes, cells),
        fraction,
      ),
    ],
    hint: "Each dot is one case. The numerator is the cells with a thick outline, and the denominator is all the coloured cells.",
    summary() {
      const [top, bottom] = [metric().top, metric().bottom].map((some) => grouped(sumOf(counts(), some)));
      return `${metric().label} is ${top} out of ${bottom}, or ${result()}`;
    },
  };
}

export const render = explorer(build);
