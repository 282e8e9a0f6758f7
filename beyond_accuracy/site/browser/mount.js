// Stands in for the kernel, so that an explorer runs on a page from the state that its notebook saved.

/**
 * Its element announces each move as "explorer-moved", and makes one when it is sent "explorer-move".
 * @param {string} view
 * @param {(host: import("../../explorers/browser/parts/shell.js").Host) => unknown} render
 */
export function mountAll(view, render) {
  for (const el of document.querySelectorAll(`[data-explorer="${view}"]`)) {
    const state = JSON.parse(el.querySelector("script")?.textContent ?? "");
    const changes = new EventTarget();
    /** @type {Record<string, unknown>} */
    const moved = {};
    /** @type {(name: string, value: unknown) => void} */
    const set = (name, value) => {
      if (state[name] === value) return;
      state[name] = value;
      moved[name] = value;
      changes.dispatchEvent(new Event(`change:${name}`));
    };
    el.addEventListener("explorer-move", (event) => {
      for (const [name, value] of Object.entries(/** @type {CustomEvent} */ (event).detail)) set(name, value);
    });
    render({
      el: /** @type {HTMLElement} */ (el),
      model: {
        get: (name) => state[name],
        set,
        save_changes: () => el.dispatchEvent(new CustomEvent("explorer-moved", { detail: moved })),
        on: (event, listener) => changes.addEventListener(event, listener),
      },
    });
  }
}
