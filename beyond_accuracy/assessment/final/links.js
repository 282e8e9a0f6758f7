// A link from the test to the section that teaches an idea, on the web edition and in Jupyter.
import { html } from "../../explorers/browser/parts/dom.js";

/**
 * @param {import("./sitting.js").Topic} topic
 * @param {boolean} onPage
 */
export function lessonLink({ lesson, file, section }, onPage) {
  const words = `Lesson ${lesson}: ${section}`;
  const id = `#${section.replaceAll(" ", "-")}`;
  if (onPage) return html("a", { href: file.replace(/ipynb$/, "html") + id }, words);
  // JupyterLab opens in place only the links that it rendered itself. Any other would reload it, and stop the test.
  return file ? html("a", { href: file + id, target: "_blank" }, words) : words;
}
