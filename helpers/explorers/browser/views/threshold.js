// Scores as dots, cut by a threshold, with the confusion matrix, four metrics and their curves.
import { grouped } from "../parts/arithmetic.js";
import { chart, unitAxis } from "../parts/chart.js";
import {
  chosenSet,
  cutOf,
  lineMover,
  metricCurve,
  ruleInWords,
  thresholdControls,
  thresholdDial,
} from "../parts/cut.js";
import { box, html, svg, userText } from "../parts/dom.js";
import { CELLS, countsInWords, matrix } from "../parts/matrix.js";
import { meters, readingsInWords } from "../parts/meters.js";
import { note } from "../parts/sheet.js";
import { explorer, live } from "../parts/shell.js";
import { bandOfDots } from "../parts/swarm.js";

/** @typedef {{bands: import("../parts/swarm.js").Band[], room: number[], span: number, lanes: number}} Swarm */

const HEIGHT = 400;
const [CAPTION, BAND] = [22, 108];
const CURVES = ["precision", "recall", "f1"];

/** @param {import("../parts/cut.js").Tuner<{dots: Swarm}>} app */
function build(app) {
  const threshold = thresholdDial(app);
  const row = () => cutOf(app).rows[0];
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
    draw(frame) {
      const { dots, sweeps } = chosenSet(app);
      const { x, y, width } = frame;
      const line = x(cutOf(app).place);
      const curves = CURVES.map((metric) => metricCurve(sweeps[0], metric));
      return [
        ...[CAPTION, BAND + CAPTION].map((top) =>
          svg("rect", { class: "shade", x: line, y: top, width: width - line, height: BAND - CAPTION }),
        ),
        svg("path", { class: "axis", d: `M0 ${BAND}H${width}M0 ${2 * BAND}H${width}` }),
        svg("path", { class: "line upright", d: `M${line} ${CAPTION}V${BAND}m0 ${CAPTION}V${y(0)}` }),
        ...dots.bands.flatMap((band, i) => {
          const room = { x, line, middle: i * BAND + (BAND + CAPTION) / 2, pitch: pitchIn(width) };
          return bandOfDots(band, CELLS.slice(2 * i, 2 * i + 2), row().counts, room);
        }),
        ...curves.map((points, i) => frame.line(points, CURVES[i])),
        ...curves.map((points, i) => {
          const [across, up, side] = clearSpot(points, curves.toSpliced(i, 1));
          return note(x(across), y(up) - 12 * side, app.table.labels[CURVES[i]], `halo ${CURVES[i]}`);
        }),
      ];
    },
    mover: lineMover(app, threshold, "Threshold", 2 * BAND + 17),
  });
  for (const i of [0, 1]) {
    const caption = live(app, box("caption"), () => {
      const { classes, dots } = chosenSet(app);
      const [right, left] = CELLS.slice(2 * i).map((cell) => `${cell.toUpperCase()} ${grouped(row().counts[cell])}`);
      const weight = html("span", {}, dots.bands[i].note && `: ${dots.bands[i].note}`);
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
    picture: [box("panel wide", picture), box("panel", ruleInWords(app), counts, meters(app, readings))],
    hint: "Drag the line. Everything to its right is flagged.",
    summary: () => `${readingsInWords(readings())}. ${countsInWords(row().counts)}`,
  };
}

/**
 * Where a curve's name has the most room: a point on it, and 1 for above that or -1 for below.
 * @param {number[][]} own
 * @param {number[][][]} others
 */
function clearSpot(own, others) {
  /** @type {(points: number[][], place: number) => number} */
  const heightAt = (points, place) => points.find(([x]) => x >= place)?.[1] ?? Number.NaN;
  let best = { room: -Infinity, spot: [0.1, own[0][1] || 0, 1] };
  for (let place = 0.1; place < 0.91; place += 0.05) {
    for (const side of [1, -1]) {
      const under = [-0.07, 0, 0.07].map((shift) => place + shift);
      const edge = side * Math.max(...under.map((at) => side * heightAt(own, at)));
      const middle = edge + 0.11 * side;
      const gaps = others.flatMap((points) => under.map((at) => (heightAt(points, at) - edge) * side));
      const crowding = gaps.map((gap) => (gap > 0 ? gap - 0.2 : -gap)).filter((gap) => !Number.isNaN(gap));
      const room = Math.min(0.12, ...crowding) - Math.abs(edge - heightAt(own, place));
      if (middle > 0.06 && room > best.room) best = { room, spot: [place, edge, side] };
    }
  }
  return best.spot;
}

export const render = explorer(build);
