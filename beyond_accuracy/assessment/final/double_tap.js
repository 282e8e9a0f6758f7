// A button that changes the page can bring another control under the finger, and a double tap would press that too.

const DOUBLE_TAP_TIME = 500; // milliseconds, the default for a double click on Windows and macOS
const DOUBLE_TAP_REACH = 30; // pixels, since a finger does not land twice on one spot

/**
 * After a tap or a click on a button within `root`, ignore the second half of a double one if it lands on anything else.
 * @param {HTMLElement} root
 * @param {AbortSignal} [signal] ends the watch
 */
export function guardDoubleTaps(root, signal) {
  /** @type {{button: Element, click: MouseEvent} | undefined} */
  let first;
  const early = { capture: true, signal };
  /** @param {MouseEvent} click */
  const remember = (click) => {
    const button = /** @type {Element} */ (click.target).closest("button");
    // A click from the keyboard has a `detail` of 0. Above 1, it counts double clicks, but not on every phone.
    first = button && click.detail ? { button, click } : undefined;
  };
  /** @param {MouseEvent} event */
  const ignoreSecond = (event) => {
    if (!first || event.composedPath().includes(first.button)) return;
    const { timeStamp, clientX, clientY } = first.click;
    const soon = event.timeStamp - timeStamp < DOUBLE_TAP_TIME;
    const near = Math.hypot(event.clientX - clientX, event.clientY - clientY) < DOUBLE_TAP_REACH;
    if (soon && near) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  // Whoever has typed in between is not in the middle of a double tap.
  const forget = () => {
    first = undefined;
  };
  root.addEventListener("click", remember, early);
  addEventListener("input", forget, early);
  // On the window, since what arrives under the finger may lie outside `root`.
  addEventListener("mousedown", ignoreSecond, early);
  addEventListener("click", ignoreSecond, early);
  addEventListener("dblclick", ignoreSecond, early);
}
