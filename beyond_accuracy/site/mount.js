// Stands in for the kernel, so that an explorer runs on a page from the state that its notebook saved.

/**
 * @param {string} view
 * @param {(host: import("../../helpers/explorers/browser/parts/shell.js").Host) => unknown} render
 */
export function mountAll(view, render) {
  for (const el of document.querySelectorAll(`[data-explorer="${view}"]`)) {
    const state = JSON.parse(el.querySelector("script")?.textContent ?? "");
    const changes = new EventTarget();
    render({
      el: /** @type {HTMLElement} */ (el),
      model: {
        get: (name) => state[name],
        set(name, value) {
          if (state[name] === value) return;
          state[name] = value;
          changes.dispatchEvent(new Event(`change:${name}`));
        },
        save_changes() {},
        on: (event, listener) => changes.addEventListener(event, listener),
      },
    });
  }
}
