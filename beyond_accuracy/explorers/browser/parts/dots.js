// A case is round if it is actually positive, and filled if it is flagged.
import { grouped } from "./arithmetic.js";
import { box, svg, userText } from "./dom.js";
import { sheet } from "./sheet.js";
import { live } from "./shell.js";

/** @typedef {import("./arithmetic.js").Cell} Outcome */

/**
 * All the dots of one outcome, as one path.
 * @param {Outcome} cell
 * @param {number[][]} centres
 * @param {number} size
 */
export function dots(cell, centres, size) {
  const round = cell === "tp" || cell === "fn";
  const edge = size / (cell === "fn" ? 4.5 : 7);
  const r = Number((((round ? size : 0.88 * size) - edge) / 2).toFixed(2));
  const [circle, square] = [
    `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`,
    `m${-r} ${-r}h${2 * r}v${2 * r}h${-2 * r}z`,
  ];
  const d = centres.map(([x, y]) => `M${x.toFixed(1)} ${y.toFixed(1)}${round ? circle : square}`).join("");
  return svg("path", { class: `dots ${cell}`, d, "stroke-width": edge });
}

/** @param {Outcome} cell */
export function keyMark(cell) {
  return svg("svg", { viewBox: "0 0 14 14", "aria-hidden": "true" }, dots(cell, [[7, 7]], 12));
}

/**
 * Places in reading order, as far apart as leaves room for `capacity` of them.
 * @param {import("./sheet.js").Size} size
 * @param {number} capacity
 */
export function lattice({ width, height }, capacity) {
  let pitch = 24;
  while (Math.floor(width / pitch) * Math.floor(height / pitch) < capacity && pitch > 1) pitch -= 0.1;
  const columns = Math.floor(width / pitch);
  /** @type {(first: number, count: number) => number[][]} */
  const places = (first, count) =>
    Array.from({ length: count }, (_, i) => [
      (((first + i) % columns) + 0.5) * pitch,
      (Math.floor((first + i) / columns) + 0.5) * pitch,
    ]);
  return { places, size: 0.8 * pitch };
}

/**
 * 1,000 cases in one block, over a key. The flagged come first and together, so that precision can be seen.
 * @param {import("./shell.js").App} app
 * @param {string[]} classes
 * @param {() => import("./arithmetic.js").Counts} counts
 */
export function thousandDots(app, classes, counts) {
  /** @type {Outcome[]} */
  const order = ["tp", "fp", "fn", "tn"];
  const block = sheet(app, 276, (room) => {
    const [now, { places, size }] = [counts(), lattice(room, 1000)];
    let drawn = 0;
    return order.map((cell) => {
      drawn += now[cell];
      return dots(cell, places(drawn - now[cell], now[cell]), size);
    });
  });
  const key = live(app, box("key"), () =>
    order.map((cell, i) =>
      box(
        "",
        keyMark(cell),
        `${grouped(counts()[cell])} `,
        userText(classes[i % 2]),
        i < 2 ? ", flagged" : ", not flagged",
      ),
    ),
  );
  return box("panel wide thousand", block, key);
}
