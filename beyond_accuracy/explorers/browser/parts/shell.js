// What surrounds every view: its link to the model, the row of controls, messages and Reset.
import { box, html, patch } from "./dom.js";

/**
 * @typedef {object} Model The part of a widget's model that a view uses. A static page has a substitute.
 * @property {(name: string) => any} get
 * @property {(name: string, value: any) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 */
/** @typedef {{model: Model, el: HTMLElement}} Host */
/**
 * @template [Table=unknown]
 * @typedef {object} App
 * @property {Table & {controls: Record<string, any>, description: string}} table What Python computed.
 * @property {(name: string) => any} get
 * @property {(values: Record<string, unknown>) => void} set
 * @property {(paint: () => void) => void} watch Paint at first, and after every change.
 * @property {(message: string) => void} say Show a message until the next change.
 * @property {() => string} summary The picture in words, which a handle speaks after its value.
 * @property {AbortSignal} closed
 */
/** @typedef {{controls: Element[], picture: Element[], hint: string, summary: () => string}} View */

const SEND_AFTER = 30; // milliseconds

/**
 * @template Table
 * @param {(app: App<Table>) => View} build
 * @returns {(host: Host) => () => void} anywidget's `render`
 */
export function explorer(build) {
  return ({ model, el }) => {
    const table = model.get("_table");
    const names = Object.keys(table.controls);
    const message = html("div", { class: "message", role: "status" });
    const closing = new AbortController();
    /** @type {(() => void)[]} */
    const painters = [];
    const paint = () => {
      message.textContent = "";
      for (const painter of painters) painter();
    };
    // A move is painted before the kernel is told of it. Until then it is kept here, where no late reply can undo it.
    /** @type {Record<string, unknown>} */
    let unsent = {};
    const send = () => {
      for (const [name, value] of Object.entries(unsent)) model.set(name, value);
      unsent = {};
      model.save_changes();
    };
    /** @type {App<Table>} */
    const app = {
      table,
      get: (name) => unsent[name] ?? model.get(name),
      set(values) {
        if (!Object.keys(unsent).length) setTimeout(send, SEND_AFTER);
        Object.assign(unsent, values);
        paint();
      },
      watch: (painter) => painters.push(painter),
      say: (text) => message.replaceChildren(text),
      summary: () => view.summary(),
      closed: closing.signal,
    };
    const view = build(app);
    const reset = html("button", { type: "button", class: "reset" }, "Reset");
    reset.onclick = () => app.set(table.start);
    const root = html(
      "div",
      {
        class: "ba-explorer tex2jax_ignore mathjax_ignore",
        role: "group",
        "aria-label": `Explorer: ${table.description}`,
        "data-prevent-swipe": "",
      },
      box("settings", ...view.controls),
      message,
      box("panels", ...view.picture),
      box("foot", box("hint", view.hint), reset),
    );
    root.onkeydown = keepKeys;
    for (const name of names) {
      const correct = () => model.set(name, allowed(model.get(name), table.controls[name]));
      correct();
      model.on(`change:${name}`, () => {
        correct();
        if (!(name in unsent)) paint();
      });
    }
    model.on("change:_exact", paint);
    model.save_changes();
    el.replaceChildren(root);
    paint();
    return () => closing.abort();
  };
}

/**
 * The nearest value that a control has. `jslink` can set any, which Python would then refuse.
 * @param {any} value
 * @param {{stops?: number[], between?: boolean, values?: unknown[]}} control
 */
function allowed(value, { stops, between, values }) {
  if (values) return values.includes(value) ? value : values[0];
  if (!stops || (between && value > stops[0] && value < stops[stops.length - 1])) return value;
  return stops.reduce((best, stop) => (Math.abs(stop - value) < Math.abs(best - value) ? stop : best));
}

/**
 * A key meant for a control must not reach JupyterLab, where "r" makes a raw cell, or turn a slide.
 * @param {KeyboardEvent} event
 */
export function keepKeys(event) {
  const control = /** @type {HTMLElement} */ (event.target);
  const fromClicker = event.key === "PageDown" || event.key === "PageUp";
  const command = event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter");
  const unused = event.key === "Escape" || (event.key === " " && control.role === "slider");
  // reveal.js ignores every key while a text box has the focus.
  if (fromClicker && control.matches("input")) control.blur();
  if (!(fromClicker || command || unused)) event.stopPropagation();
}

/**
 * Say that some counts are missing, unless a kernel that is there and free sends them first.
 * @param {App} app
 * @param {() => string | undefined} message nothing, if no counts are missing
 */
export function sayIfMissing(app, message) {
  let timer = 0;
  app.watch(() => {
    clearTimeout(timer);
    const text = message();
    if (text) timer = setTimeout(app.say, 500, text);
  });
}

/**
 * Give an element new children after every change.
 * @template {Element} Made
 * @param {App} app
 * @param {Made} element
 * @param {() => import("./dom.js").Child[]} children
 */
export function live(app, element, children) {
  app.watch(() => patch(element, children()));
  return element;
}
