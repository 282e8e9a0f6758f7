// Sliders, boxes for an exact value, and menus.
import { among, goTo, gripOf, turn } from "./dial.js";
import { box, html } from "./dom.js";
import { handle } from "./handle.js";

/** @typedef {import("./shell.js").App} Owner */

/**
 * A label and a box to type in, between buttons for one step down and one up.
 * @param {Owner} app
 * @param {import("./dial.js").Dial} control
 */
export function stepper(app, control) {
  const name = `${control.label}, exact value`;
  const input = html("input", { type: "text", "aria-label": name, autocomplete: "off", enterkeyhint: "done" });
  let typing = false;
  app.watch(() => {
    if (!typing) input.value = control.text();
    input.style.setProperty("--letters", String(Math.max(4, control.text().length)));
    input.ariaInvalid = null;
  });
  input.onfocus = () => input.select();
  input.oninput = () => {
    typing = true;
  };
  input.onblur = () => {
    typing = false;
  };
  input.onchange = () => {
    typing = false;
    const value = control.read(input.value.trim());
    if (typeof value === "string") {
      input.ariaInvalid = "true";
      app.say(value);
    } else {
      control.set(value);
    }
  };
  const [down, up] = [-1, 1].map((steps) => {
    const label = `${control.label}, one step ${steps < 0 ? "down" : "up"}`;
    // The handle's arrow keys do the same, so these are no stop for Tab.
    const button = html("button", { type: "button", tabindex: -1, "aria-label": label }, steps < 0 ? "−" : "+");
    button.onclick = () => {
      turn(control, steps);
      // The handle takes the keys from here. With no track of its own, this control's handle is in the picture.
      const knob = whole.querySelector(".knob") ?? whole.closest(".ba-explorer")?.querySelector(".knob");
      if (knob instanceof HTMLElement) knob.focus({ preventScroll: true });
    };
    return button;
  });
  const whole = box("control", box("stepper", html("span", { class: "label" }, control.label), down, input, up));
  return whole;
}

/**
 * A stepper over a track, on which the stops lie evenly.
 * @param {Owner} app
 * @param {import("./dial.js").Dial} control
 */
export function slider(app, control) {
  const track = box("track");
  const last = () => control.stops().length - 1;
  const knob = handle(app, track, gripOf(control), (across) => goTo(control, across * last()));
  app.watch(() => {
    knob.style.left = `${(100 * among(control.stops(), control.value())) / last()}%`;
  });
  const whole = stepper(app, control);
  whole.append(track);
  return whole;
}

/**
 * One of Python's `Menu`s. With a single choice there is nothing to show.
 * @param {Owner} app
 * @param {string} name
 * @param {(value: any) => Record<string, unknown>} [along] other settings that change with it
 */
export function menu(app, name, along) {
  /** @type {{label: string, values: unknown[], texts: string[]} | undefined} */
  const control = app.table.controls[name];
  if (!control || control.values.length < 2) return [];
  const { label, values, texts } = control;
  const select = html("select", { "aria-label": label }, ...texts.map((text) => html("option", {}, text)));
  app.watch(() => {
    select.selectedIndex = values.indexOf(app.get(name));
  });
  select.onchange = () => {
    const value = values[select.selectedIndex];
    app.set({ [name]: value, ...along?.(value) });
  };
  return [html("label", { class: "control menu" }, html("span", { class: "label" }, label), select)];
}
