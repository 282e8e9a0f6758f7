// Scores as dots, cut by a threshold, with the confusion matrix, four metrics and their curves.
import { grouped } from "../parts/arithmetic.js";
import { chart, unitAxis } from "../parts/chart.js";
import { box, html, svg, userText } from "../parts/dom.js";
import { clearSpot } from "../parts/labels.js";
import { CELLS, countsInWords, matrix } from "../parts/matrix.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { note } from "../parts/sheet.js";
import { explorer, live } from "../parts/shell.js";
import { bandOfDots } from "../parts/swarm.js";
import {
  chosenSet,
  currentThreshold,
  lineMover,
  metricCurve,
  ruleInWords,
  thresholdControls,
  thresholdDial,
} from "../parts/threshold_table.js";

/** @typedef {{bands: import("../parts/swarm.js").Band[], room: number[], span: number, lanes: number}} Swarm */

const HEIGHT = 400;
const [CAPTION, BAND] = [22, 108];
const CURVES = ["precision", "recall", "f1"];

/** @param {import("../parts/threshold_table.js").ThresholdApp<{dots: Swarm}>} app */
function build(app) {
  const threshold = thresholdDial(app);
  const row = () => currentThreshold(app).rows[0];
  const readings = () =>
    app.table.metrics.map((metric) => ({
      name: app.table.labels[metric],
      text: row().readings[metric],
      line: CURVES.find((curve) => curve === metric),
    }));
  /** @param {number} width */
  const pitchIn = (width) => {
    const { room, span, lanes } = chosenSet(app).dots;
    return Math.min((BAND - CAPTION - 4) / lanes, (width - 48) / span, (width - 32) / (room[0] + span + room[1]));
  };

  const picture = chart(app, {
    height: HEIGHT,
    axes: () => [chosenSet(app).axis, unitAxis("")],
    margins(width) {
      const [left, right] = chosenSet(app).dots.room.map((dots) => dots * pitchIn(width));
      return { left: Math.max(left, 32), right: Math.max(right, 22), top: 2 * BAND + 36 };
    },
    setting: "dataset",
    background({ x, y, width, line }) {
      const curves = CURVES.map((metric) => metricCurve(chosenSet(app).sweeps[0], metric));
      /** @type {import("../parts/labels.js").Spot[]} */
      const spots = [];
      return [
        svg("path", { class: "axis", d: `M0 ${BAND}H${width}M0 ${2 * BAND}H${width}` }),
        ...curves.map((points, i) => line(points, CURVES[i])),
        ...curves.flatMap((points, i) => {
          const spot = clearSpot(points, curves.toSpliced(i, 1), spots);
          if (!spot) return [];
          spots.push(spot);
          return note(x(spot.place), y(spot.edge) - 12 * spot.side, app.table.labels[CURVES[i]], `halo ${CURVES[i]}`);
        }),
      ];
    },
    draw({ x, y, width }) {
      const line = x(currentThreshold(app).place);
      return [
        ...[CAPTION, BAND + CAPTION].map((top) =>
          svg("rect", { class: "shade", x: line, y: top, width: width - line, height: BAND - CAPTION }),
        ),
        svg("path", { class: "line upright", d: `M${line} ${CAPTION}V${BAND}m0 ${CAPTION}V${y(0)}` }),
        ...chosenSet(app).dots.bands.flatMap((band, i) => {
          const room = { x, line, middle: i * BAND + (BAND + CAPTION) / 2, pitch: pitchIn(width) };
          return bandOfDots(band, CELLS.slice(2 * i, 2 * i + 2), row().counts, room);
        }),
      ];
    },
    mover: lineMover(app, threshold, "Threshold", 2 * BAND + 17),
  });
  for (const i of [0, 1]) {
    const caption = live(app, box("caption"), () => {
      const { classes, dots } = chosenSet(app);
      const [right, left] = CELLS.slice(2 * i).map((cell) => `${cell.toUpperCase()} ${grouped(row().counts[cell])}`);
      const weight = html("span", {}, dots.bands[i].note && `: ${dots.bands[i].note} cases`);
      return [html("strong", {}, left), box("", userText(classes[i]), weight), html("strong", {}, right)];
    });
    caption.style.top = `${(100 * i * BAND) / HEIGHT}%`;
    picture.append(caption);
  }

  const counts = matrix(
    app,
    () => chosenSet(app).classes,
    () => row().counts,
  );
  return {
    controls: thresholdControls(app, threshold),
    picture: [box("panel wide", picture), box("panel numbers", ruleInWords(app), counts, meters(app, readings))],
    hint: "Drag the line. Everything to its right is flagged. Crowded dots are moved sideways. A tiny dot stands for fewer cases.",
    summary: () => `${readingsInWords(readings())}. ${countsInWords(row().counts)}`,
  };
}

export const render = explorer(build);
