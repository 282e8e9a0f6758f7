// Each class's scores as a band of dots. plots/swarm.py picks the dots and their lanes.
import { dots } from "./dots.js";

/** @typedef {{ranks: number[], places: number[], lanes: number[], note: string}} Band */

/**
 * @param {Band} band
 * @param {import("./arithmetic.js").Cell[]} cells the outcome of a flagged case, and of one that is not flagged
 * @param {import("./arithmetic.js").Counts} counts
 * @param {{x: (place: number) => number, line: number, middle: number, pitch: number}} room
 */
export function bandOfDots({ ranks, places, lanes }, cells, counts, { x, line, middle, pitch }) {
  const rising = ranks.map((_, dot) => dot);
  const flagged = rising.filter((dot) => ranks[dot] <= counts[cells[0]]);
  const unflagged = rising.filter((dot) => ranks[dot] > counts[cells[0]]).reverse();
  return [flagged, unflagged].map((outwards, index) => {
    const [cell, side] = [cells[index], index ? -1 : 1];
    // Too few cases for a dot still get a speck.
    if (counts[cell] && !outwards.length) {
      const speck = dots(cell, [[line + side * 0.6 * pitch, middle]], 0.45 * pitch);
      speck.classList.replace("dots", "speck");
      return speck;
    }
    // A dot with no room moves outwards from the line, so that none hides another or crosses it.
    const freeFrom = new Map();
    const centres = outwards.map((dot) => {
      const distance = Math.max(side * (x(places[dot]) - line), freeFrom.get(lanes[dot]) ?? 0.6 * pitch);
      freeFrom.set(lanes[dot], distance + pitch);
      return [line + side * distance, middle + lanes[dot] * pitch];
    });
    return dots(cell, centres, 0.88 * pitch);
  });
}
