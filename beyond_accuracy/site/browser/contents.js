// The front page: how far the learner has got, and moving that to another browser.
import { html } from "../../explorers/browser/parts/dom.js";
import { every, one } from "./elements.js";
import { fitToWidth } from "./narrow_screens.js";
import { erase, exported, merge, onStoredChange, parse, stored } from "./progress.js";
import { storedPlace } from "./reading_place.js";

const MAX_FILE_BYTES = 2_000_000; // well within what a browser will store
const news = one(document, "#news", HTMLElement);
const chooser = one(document, "#file", HTMLInputElement);
const start = one(document, "#start", HTMLAnchorElement);
const placeNote = one(document, "#place", HTMLElement);
const firstVisit = { href: start.href, label: start.textContent, note: placeNote.textContent };

/** "Start" becomes "Continue", unless the lesson last read is no longer in the course. */
function showPlace() {
  const place = storedPlace();
  let { href, label, note } = firstVisit;
  for (const card of every(document, "[data-lesson]")) {
    card.classList.toggle("reading", card.dataset.lesson === place?.lesson);
    if (!place || card.dataset.lesson !== place.lesson) continue;
    const link = one(card, "h3 a", HTMLAnchorElement);
    href = place.section ? `${link.href}#${encodeURIComponent(place.section)}` : link.href;
    label = `Continue with lesson ${Number.parseInt(place.lesson, 10)}`;
    note = place.title ? `${link.textContent} › ${place.title}` : link.textContent;
  }
  start.href = href;
  start.textContent = label;
  placeNote.textContent = note;
}

function showProgress() {
  const answers = stored();
  for (const tally of every(document, "[data-exercises]")) {
    const keys = (tally.dataset.exercises ?? "").split(" ");
    const solved = keys.filter((key) => answers[key]?.right).length;
    tally.classList.toggle("done", solved === keys.length);
    tally.replaceChildren(
      html("progress", { max: keys.length, value: solved, "aria-hidden": "true" }),
      `${solved} of ${keys.length} solved${solved === keys.length ? " ✓" : ""}`,
    );
  }
}

/** @param {() => Promise<string> | string} action returns what to tell the learner */
async function attempt(action) {
  try {
    news.textContent = await action();
    showPlace();
    showProgress();
  } catch (error) {
    news.textContent = /** @type {Error} */ (error).message;
  }
}

/** @param {File} file */
async function importFrom(file) {
  let incoming;
  try {
    if (file.size > MAX_FILE_BYTES) throw new Error("is larger than 2 MB, so it is not an export of this course.");
    incoming = parse(await file.text());
  } catch (error) {
    return `Nothing was imported: ${file.name} ${/** @type {Error} */ (error).message}`;
  }
  const count = Object.keys(incoming).length;
  const conflicts = merge(incoming);
  const both = ` For ${conflicts} of them you had another answer here. That stays, with the file's under "Answers put aside".`;
  return `Imported your work on ${count} exercise${count === 1 ? "" : "s"}.${conflicts ? both : ""}`;
}

one(document, "#export", HTMLElement).onclick = () =>
  attempt(() => {
    const href = URL.createObjectURL(new Blob([exported()], { type: "application/json" }));
    html("a", { href, download: "beyond-accuracy-progress.json" }).click();
    return "Exported to beyond-accuracy-progress.json, in your downloads.";
  });
one(document, "#import", HTMLElement).onclick = () => chooser.click();
chooser.onchange = async () => {
  const file = chooser.files?.[0];
  if (file) await attempt(() => importFrom(file));
  // Or the same file could not be chosen twice.
  chooser.value = "";
};
one(document, "#erase", HTMLElement).onclick = () =>
  attempt(() => {
    if (!confirm("Erase all your answers from this browser? Export them first if you want to keep them.")) return "";
    erase();
    return "Erased.";
  });
onStoredChange(() => attempt(() => ""));
// A lesson that is being read in another tab moves the place.
addEventListener("storage", showPlace);
fitToWidth();
