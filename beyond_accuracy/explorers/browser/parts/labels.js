// Put a curve's name next to it, so that the chart needs no legend. All is in shares of the axes.

/** @typedef {{place: number, edge: number, side: number}} Spot A point on a curve, and 1 for above it or -1 for below. */

const [WIDE, TALL] = [0.24, 0.2];

/**
 * The spot with the most room, if the curve is anywhere defined.
 * @param {number[][]} own
 * @param {number[][][]} others
 * @param {Spot[]} taken
 */
export function clearSpot(own, others, taken) {
  /** @type {(points: number[][], place: number) => number} */
  const heightAt = (points, place) => points.find(([x]) => x >= place)?.[1] ?? Number.NaN;
  /** @type {{room: number, spot?: Spot}} */
  let best = { room: -Infinity };
  for (let place = 0.1; place < 0.91; place += 0.05) {
    const under = [-0.07, 0, 0.07].map((shift) => place + shift);
    for (const side of [1, -1]) {
      const edge = side * Math.max(...under.map((at) => side * heightAt(own, at)));
      const middle = edge + (side * TALL) / 2;
      const gaps = others.flatMap((points) => under.map((at) => (heightAt(points, at) - edge) * side));
      const crowding = gaps.map((gap) => (gap > 0 ? gap - TALL : -gap)).filter((gap) => !Number.isNaN(gap));
      const room = Math.min(0.12, ...crowding) - Math.abs(edge - heightAt(own, place));
      const clashes = taken.some(
        (spot) => Math.abs(spot.place - place) < WIDE && Math.abs(spot.edge + (spot.side * TALL) / 2 - middle) < TALL,
      );
      if (middle > 0.06 && !clashes && room > best.room) best = { room, spot: { place, edge, side } };
    }
  }
  return best.spot;
}
