// The contents page: how far the learner has got, and moving that to another browser.
import { html } from "../../explorers/browser/parts/dom.js";
import { every, one } from "./elements.js";
import { erase, exported, merge, onStoredChange, parse, stored } from "./progress.js";

const MAX_FILE_BYTES = 2_000_000; // well within what a browser will store
const news = one(document, "#news", HTMLElement);
const chooser = one(document, "#file", HTMLInputElement);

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
