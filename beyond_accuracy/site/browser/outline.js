// A lesson's outline: open beside the text on a wide screen, and a menu at the top of a narrow one.
import { every, one } from "./elements.js";

/**
 * @param {HTMLElement} outline
 * @returns {(section: string) => void} marks the section with this id as the one being read
 */
export function setUpOutline(outline) {
  const menu = one(outline, "details", HTMLDetailsElement);
  const summary = one(outline, "summary", HTMLElement);
  // The same width as in page.css.
  const wide = matchMedia("(min-width: 76rem)");
  const reset = () => {
    menu.open = wide.matches;
  };
  reset();
  wide.addEventListener("change", reset);
  // An open menu covers the text, so it closes when the reader turns to anything else.
  for (const kind of ["click", "focusin"]) {
    addEventListener(kind, ({ target }) => {
      const staysOpen = kind === "click" ? summary : outline;
      if (!wide.matches && target instanceof Node && !staysOpen.contains(target)) reset();
    });
  }
  outline.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    reset();
    summary.focus();
  });
  return (section) => {
    let title = "";
    for (const link of every(outline, "a")) {
      const isCurrent = decodeURIComponent(link.getAttribute("href") ?? "") === `#${section}`;
      link.ariaCurrent = isCurrent ? "location" : null;
      if (isCurrent) title = link.textContent ?? "";
    }
    one(outline, ".current", HTMLElement).textContent = title;
  };
}
