// A handle that can be moved with a mouse, a finger or the keys.
import { html } from "./dom.js";

/**
 * @typedef {object} Grip
 * @property {string} name
 * @property {() => {now: number, most: number, text: string}} spoken
 * @property {(across: number, up: number) => void} step
 */

/** @type {Record<string, [number, number]>} */
const KEYS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/**
 * Put a handle on a surface. The caller places it.
 * @param {import("./shell.js").App} app
 * @param {HTMLElement} surface
 * @param {Grip} grip
 * @param {(across: number, down: number) => void} drag takes shares of the surface, as a slide's pixels are scaled
 */
export function handle(app, surface, grip, drag) {
  const knob = html("div", { class: "knob", role: "slider", tabindex: 0, "aria-label": grip.name, "aria-valuemin": 0 });
  app.watch(() => {
    const { now, most, text } = grip.spoken();
    Object.assign(knob, { ariaValueNow: now, ariaValueMax: most, ariaValueText: `${text}. ${app.summary()}` });
  });
  knob.onkeydown = (event) => {
    const direction = KEYS[event.key];
    if (!direction || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const stride = event.shiftKey ? 10 : 1;
    grip.step(direction[0] * stride, direction[1] * stride);
  };

  let offset = { x: 0, y: 0 };
  let onKnob = false;
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!surface.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = surface.getBoundingClientRect();
    drag((event.clientX - offset.x - left) / width, (event.clientY - offset.y - top) / height);
  };
  surface.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const { left, top, width, height } = knob.getBoundingClientRect();
    // Taking hold of the handle, even by its edge, does not move it.
    onKnob = event.target === knob;
    offset = onKnob ? { x: event.clientX - left - width / 2, y: event.clientY - top - height / 2 } : { x: 0, y: 0 };
    surface.setPointerCapture(event.pointerId);
    // A finger may only be starting to scroll the page, so it acts once it slides sideways or lifts.
    if (event.pointerType === "mouse" && !onKnob) follow(event);
  };
  surface.onpointermove = (event) => {
    const scrolling =
      event.pointerType !== "mouse" && !onKnob && Math.abs(event.movementY) >= Math.abs(event.movementX);
    if (!scrolling) follow(event);
  };
  surface.onpointerup = (event) => onKnob || follow(event);
  surface.onmousedown = (event) => {
    event.preventDefault();
    knob.focus({ preventScroll: true });
  };
  surface.classList.add("surface");
  surface.append(knob);
  return knob;
}
