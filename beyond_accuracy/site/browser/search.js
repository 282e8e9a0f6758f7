// The search page. MiniSearch ranks the sections, here in the browser.
import { html } from "../../explorers/browser/parts/dom.js";
import { one } from "./elements.js";

const MAX_RESULTS = 20;
const STOP_WORDS = new Set("a an the is are of what why how does do i mean means".split(" "));
const query = one(document, "#query", HTMLInputElement);
const found = one(document, "#found", HTMLElement);

/**
 * The words around the first match, with each match marked.
 * @param {string} text
 * @param {string[]} terms
 */
function excerpt(text, terms) {
  const parts = text.split(/([\p{L}\p{N}]+)/u);
  const matches = (/** @type {string} */ part) => terms.includes(part.toLowerCase());
  const start = Math.max(0, parts.findIndex(matches) - 20);
  const shown = parts.slice(start, start + 70).map((part) => (matches(part) ? html("mark", {}, part) : part));
  return html("p", {}, start ? "… " : "", ...shown, start + 70 < parts.length ? " …" : "");
}

/**
 * Without stop words, and with "type 1" and "type 2" in Roman numerals, as the lessons write them.
 * @param {string} text
 */
function keyWords(text) {
  return text
    .toLowerCase()
    .replace(/\btype[ -]?([12])\b/g, (_, number) => `type ${"i".repeat(Number(number))}`)
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word, place, all) => word && (!STOP_WORDS.has(word) || (word === "i" && all[place - 1] === "type")))
    .join(" ");
}

/** @param {any} index */
function showResults(index) {
  const words = query.value.trim();
  /** @type {{id: number, terms: string[]}[]} */
  const results = index.search(keyWords(words) || words, {
    // A Roman numeral is a whole word: "Type I" is not the start of "Type II".
    prefix: (/** @type {string} */ term) => term !== "i",
    // A short word that is one letter out is another word: F1 and F2, AP and TP.
    fuzzy: (/** @type {string} */ term) => (term.length > 4 ? 0.2 : false),
    boost: { title: 3, code: 0.3 },
    // Someone who types a term wants its definition first.
    boostDocument: (/** @type {number} */ id) => {
      const { page, title } = SECTIONS[id];
      return (page === "Glossary" ? 3 : 1) * (keyWords(title) === keyWords(words) ? 3 : 1);
    },
    combineWith: "AND",
  });
  const items = results.slice(0, MAX_RESULTS).map(({ id, terms }) => {
    const { address, page, title, text, code } = SECTIONS[id];
    const link = html("a", { href: address }, title === page ? page : `${page} › ${title}`);
    return html("li", {}, html("h2", {}, link), excerpt(`${text} ${code}`, terms));
  });
  one(document, "#results", HTMLElement).replaceChildren(...items);
  found.textContent = summary(words, results.length);
}

/**
 * @param {string} words
 * @param {number} count
 */
function summary(words, count) {
  if (!words) return "";
  if (count === 0) return `Nothing matches “${words}”. Try fewer words, or the glossary.`;
  if (count > MAX_RESULTS) return `The best ${MAX_RESULTS} of ${count} sections.`;
  return `Found ${count}.`;
}

if (window.MiniSearch) {
  const index = new MiniSearch({ fields: ["title", "text", "code"] });
  index.addAll(SECTIONS.map((section, id) => ({ ...section, id })));
  // In the fragment, which Back and a shared link keep, and which no server is sent.
  query.value ||= new URLSearchParams(location.hash.slice(1)).get("q") ?? "";
  query.oninput = () => {
    history.replaceState(null, "", `#${new URLSearchParams({ q: query.value })}`);
    showResults(index);
  };
  showResults(index);
} else {
  found.textContent = "Search could not load. Check your connection, and reload the page.";
}
