// A number and the ways to change it, whatever shows it.
import { grouped } from "./arithmetic.js";

/** @typedef {import("./handle.js").Grip} Grip */
/**
 * @typedef {object} Dial
 * @property {string} label
 * @property {() => number[]} stops
 * @property {() => number} value
 * @property {(value: number) => void} set
 * @property {() => string} text
 * @property {(typed: string) => number | string} read The value that was typed, or why it cannot be taken.
 */

/**
 * The dial of one of Python's `Slider`s.
 * @param {import("./shell.js").App} app
 * @param {string} name
 * @returns {Dial}
 */
export function dial(app, name) {
  /** @type {{label: string, stops: number[], between: boolean, percent: boolean}} */
  const { label, stops, between, percent } = app.table.controls[name];
  const [first, last] = [stops[0], stops[stops.length - 1]];
  const whole = stops.every(Number.isInteger);
  /** @param {number} value */
  const write = (value) => {
    if (whole) return grouped(value);
    return percent ? `${Number((100 * value).toPrecision(12))}%` : String(Number(value.toPrecision(12)));
  };
  /** @param {number} value */
  const takes = (value) => (between ? value >= first && value <= last : stops.includes(value));
  return {
    label,
    stops: () => stops,
    value: () => app.get(name),
    set: (value) => app.set({ [name]: value }),
    text: () => write(app.get(name)),
    read(typed) {
      const digits = whole ? typed.replace(/,(?=\d{3}\b)/g, "") : percent ? typed.replace(/\s*%$/, "") : typed;
      const value = percent ? Number((typedNumber(digits) / 100).toPrecision(12)) : typedNumber(digits);
      if (takes(value)) return value;
      // Lessons also print proportions as decimals. So 0.12 means 12% wherever it cannot mean 0.12%.
      if (percent && takes(typedNumber(typed))) return typedNumber(typed);
      if (!(value >= first && value <= last)) return `${label} takes a number from ${write(first)} to ${write(last)}.`;
      const above = stops.findIndex((stop) => stop > value);
      return `${label} cannot be ${typed}. The nearest are ${write(stops[above - 1])} and ${write(stops[above])}.`;
    },
  };
}

/**
 * NaN if it is no number. Many phones have only a comma for a decimal point, but 1,500 could be either.
 * @param {string} typed
 */
export function typedNumber(typed) {
  const text = typed.replace("−", "-");
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(text) || !/^[-+]?[\d.,]+(e[-+]?\d+)?$/i.test(text)) return Number.NaN;
  return Number(text.replace(",", "."));
}

/**
 * Where a value lies among rising stops, counted in stops. It has a fraction if it lies between two.
 * @param {number[]} stops
 * @param {number} value
 */
export function among(stops, value) {
  const above = stops.findIndex((stop) => stop >= value);
  if (above <= 0) return above === 0 ? 0 : stops.length - 1;
  const part = (value - stops[above - 1]) / (stops[above] - stops[above - 1]);
  return stops[above] === value ? above : above - 1 + Math.min(Math.max(part, 1e-6), 1 - 1e-6);
}

/**
 * @param {Dial} control
 * @param {number} index
 */
export function goTo(control, index) {
  const stops = control.stops();
  control.set(stops[Math.max(0, Math.min(Math.round(index), stops.length - 1))]);
}

/**
 * @param {Dial} control
 * @param {number} steps
 */
export function turn(control, steps) {
  const now = among(control.stops(), control.value());
  if (steps) goTo(control, (steps > 0 ? Math.floor(now) : Math.ceil(now)) + steps);
}

/**
 * Go to the stop that is least far away. One whose distance is NaN is passed over.
 * @param {Dial} control
 * @param {(stop: number, index: number) => number} distance
 */
export function goNear(control, distance) {
  const distances = control.stops().map(distance);
  const nearest = distances.indexOf(Math.min(...distances.filter((each) => !Number.isNaN(each))));
  if (nearest >= 0) goTo(control, nearest);
}

/**
 * @param {Dial} control
 * @param {string} name
 * @param {1 | -1} direction -1 for a handle that moves left as the value rises
 * @returns {Grip}
 */
export function gripOf(control, name = control.label, direction = 1) {
  return {
    name,
    step: (across, up) => turn(control, direction * (across + up)),
    spoken() {
      const [now, most] = [Math.round(among(control.stops(), control.value())), control.stops().length - 1];
      return { now: direction > 0 ? now : most - now, most, text: control.text() };
    },
  };
}
