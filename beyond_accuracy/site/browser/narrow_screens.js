// On a narrow page, nothing may run off the edge unseen. A phone shows no scroll bar until it is scrolled.
import { every } from "./elements.js";

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollWidth > box.clientWidth + 1;

/** A table that is too wide shows each row as a block, with its column's name beside each value. */
function refit() {
  for (const table of every(document, "main table")) {
    const box = /** @type {HTMLElement} */ (table.parentElement);
    box.classList.remove("stacked");
    box.classList.toggle("stacked", overflows(box));
  }
  every(document, ".output:has(> pre), .prose:has(> pre), div:has(> textarea)").forEach(sayIfScrolls);
}

/** @param {HTMLElement} holder of code, printed text or an answer box */
export function sayIfScrolls(holder) {
  holder.classList.toggle("scrolls", every(holder, ":scope > :is(pre, textarea)").some(overflows));
}

/** A phone shows a picture at half size. A tap shows it whole, to be scrolled, with the spot that was tapped in view. */
function enlargeOnTap() {
  for (const link of every(document, "figure > a")) {
    link.onclick = (event) => {
      if (!matchMedia("(max-width: 40rem)").matches) return;
      event.preventDefault();
      const across = event.offsetX / link.clientWidth;
      link.parentElement?.classList.toggle("enlarged");
      link.scrollLeft = across * link.scrollWidth - link.clientWidth / 2;
    };
  }
}

export function fitToWidth() {
  enlargeOnTap();
  for (const table of document.querySelectorAll("table")) {
    const names = [...(table.tHead?.rows[0].cells ?? [])].map((cell) => cell.textContent ?? "");
    for (const cell of table.querySelectorAll("tbody td")) {
      if (cell instanceof HTMLTableCellElement) cell.dataset.column = names[cell.cellIndex] ?? "";
    }
  }
  let width = 0;
  const onResize = () => {
    // A phone's address bar changes the height as it scrolls.
    if (width !== innerWidth) refit();
    width = innerWidth;
  };
  addEventListener("resize", onResize);
  onResize();
}
