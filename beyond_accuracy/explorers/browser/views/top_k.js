// The top of a ranked list, cut after k cases, beside precision@k and recall@k.
import { grouped, reading } from "../parts/arithmetic.js";
import { chart, unitAxis, wholeTicks } from "../parts/chart.js";
import { menu, slider } from "../parts/controls.js";
import { dial, goNear, gripOf } from "../parts/dial.js";
import { box, svg } from "../parts/dom.js";
import { dots, keyMark } from "../parts/dots.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { note, sheet, spacedApart } from "../parts/sheet.js";
import { explorer, live } from "../parts/shell.js";

/** @typedef {{ranked: number[][], positives: number, columns: number}} Rankings Each model's list has 1 for a positive. */

const [ROW_HEIGHT, RANK_WIDTH] = [13, 30];
const AT_K = ["precision", "recall"];
/** @type {import("../parts/arithmetic.js").Cell[]} */
const CELLS = ["tp", "fp", "fn", "tn"];

/** @param {import("../parts/shell.js").App<Rankings>} app */
function build(app) {
  const { ranked, positives, columns } = app.table;
  const k = dial(app, "k");
  const most = k.stops().length;
  const list = () => ranked[app.table.controls.model.values.indexOf(app.get("model"))];
  /** @param {number} count */
  const found = (count) => list().slice(0, count).filter(Boolean).length;
  /** @param {number} count */
  const metricsAt = (count) => [found(count) / count, found(count) / positives];
  const readings = () =>
    metricsAt(k.value()).map((value, i) => ({ name: `${AT_K[i]}@${k.value()}`, text: reading(value), line: AT_K[i] }));
  const sentence = () => {
    const tp = found(k.value());
    const inAll = positives === 1 ? "is 1 positive" : `are ${grouped(positives)} positives`;
    return `${tp} of the top ${k.value()} ${tp === 1 ? "is" : "are"} positive. There ${inAll} in all.`;
  };

  const rows = Math.ceil(most / columns);
  const block = sheet(app, rows * ROW_HEIGHT + 8, ({ width }) => {
    const pitch = (width - RANK_WIDTH) / columns;
    /** @param {number} index */
    const centre = (index) => [
      RANK_WIDTH + ((index % columns) + 0.5) * pitch,
      (Math.floor(index / columns) + 0.5) * ROW_HEIGHT + 2,
    ];
    /** @type {number[][][]} */
    const centres = CELLS.map(() => []);
    for (const [index, positive] of list().entries()) {
      centres[(index < k.value() ? 0 : 2) + (positive ? 0 : 1)].push(centre(index));
    }
    const [x, y] = centre(k.value() - 1);
    const restOfRow = k.value() % columns ? `v${-ROW_HEIGHT}H${width}` : "";
    const hundreds = k.stops().filter((rank) => rank % 100 === 1);
    return [
      ...CELLS.map((cell, i) => dots(cell, centres[i], 0.74 * Math.min(pitch, ROW_HEIGHT))),
      svg("path", { class: "line upright", d: `M${RANK_WIDTH} ${y + ROW_HEIGHT / 2}H${x + pitch / 2}${restOfRow}` }),
      ...hundreds.map((rank) => note(RANK_WIDTH - 5, centre(rank - 1)[1], String(rank), "end thin")),
    ];
  });
  const key = live(app, box("key"), () =>
    CELLS.map((cell, i) =>
      box("", keyMark(cell), i % 2 ? "negative" : "positive", i < 2 ? `, top ${k.value()}` : ", ranked lower"),
    ),
  );

  const curves = chart(app, {
    height: 235,
    axes: () => [{ label: "k", most: most - 1, ticks: wholeTicks(1, most) }, unitAxis("")],
    margins: () => ({ top: 32, right: 80 }),
    setting: "model",
    background({ x, y, line }) {
      const values = k.stops().map(metricsAt);
      const ends = spacedApart(metricsAt(most).map(y));
      return AT_K.flatMap((name, i) => [
        line(
          values.map((pair, index) => [index, pair[i]]),
          name,
        ),
        note(x(most - 1) + 8, ends[i], `${name}@k`, `start ${name}`),
      ]);
    },
    draw({ x, y }) {
      const cx = x(k.value() - 1);
      return [
        svg("path", { class: "line thin", d: `M${cx} ${y(0)}V${y(1) - 18}` }),
        ...metricsAt(k.value()).map((value, i) =>
          svg("circle", { class: `mark ${AT_K[i]}`, cx, cy: y(value), r: 4.5 }),
        ),
      ];
    },
    mover: {
      kind: "cut",
      grip: gripOf(k, "k, on the chart"),
      at: ({ x, y }) => [x(k.value() - 1), y(1) - 18],
      drag: (x, _, frame) => goNear(k, (stop) => Math.abs(frame.x(stop - 1) - x)),
    },
  });
  return {
    controls: [...menu(app, "model"), slider(app, k)],
    picture: [
      live(app, box("words title"), () => [sentence()]),
      box("panel", block, key),
      box("panel numbers labelled", meters(app, readings), curves),
    ],
    hint: `The dots are the ${most} cases with the highest scores, in reading order. The top k come before the line.`,
    summary: () => `${sentence()} ${readingsInWords(readings())}`,
  };
}

export const render = explorer(build);
