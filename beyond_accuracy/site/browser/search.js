// The search page. MiniSearch ranks the sections, here in the browser.
import { html } from "../../explorers/browser/parts/dom.js";
import { one } from "./elements.js";

const MAX_RESULTS = 20;
const STOP_WORDS = new Set("a an the is are of what why how does do i and vs versus".split(" "));
const NOT_A_WORD = /[^\p{L}\p{N}]+/u;
const PROSE_WORDS = new Set(SECTIONS.flatMap(({ title, text }) => `${title} ${text}`.toLowerCase().split(NOT_A_WORD)));
const query = one(document, "#query", HTMLInputElement);
const found = one(document, "#found", HTMLElement);

/**
 * The words around the first match, with each match marked.
 * @param {string} text
 * @param {string[]} terms
 */
function excerpt(text, terms) {
  const parts = text.split(/([\p{L}\p{N}]+)/u);
  // Words and separators alternate. A term may be two words, as "cutoff" is in "cut-off".
  const matches = (/** @type {string} */ part, /** @type {number} */ place) =>
    [part, part + parts[place + 2], parts[place - 2] + part].some((word) => part && terms.includes(word.toLowerCase()));
  const start = Math.max(0, parts.findIndex(matches) - 20);
  const shown = parts
    .slice(start, start + 70)
    .map((part, place) => (matches(part, start + place) ? html("mark", {}, part) : part));
  return html("p", {}, start ? "… " : "", ...shown, start + 70 < parts.length ? " …" : "");
}

/**
 * The words to index, and each pair that may also be written as one word: "cut-off" and "cut off" give "cutoff" too.
 * @param {string} text
 */
function indexedWords(text) {
  const words = text.toLowerCase().split(NOT_A_WORD);
  const pairs = words.slice(1).map((word, place) => words[place] + word);
  return [...words, ...pairs.filter((pair) => PROSE_WORDS.has(pair))];
}

/**
 * Without stop words, and as the lessons write them: "type 1" in Roman numerals, and "cut off" as one word.
 * @param {string} text
 */
function keyWords(text) {
  const words = text
    .toLowerCase()
    .replace(/\btype[ -]?([12])\b/g, (_, number) => `type ${"i".repeat(Number(number))}`)
    // As in "what does recall mean?", but not in "mean average precision".
    .replace(/ means?\W*$/, "")
    .split(NOT_A_WORD)
    .filter((word, place, all) => word && (!STOP_WORDS.has(word) || (word === "i" && all[place - 1] === "type")));
  for (let place = 0; place < words.length - 1; place += 1) {
    const pair = words[place] + words[place + 1];
    if (PROSE_WORDS.has(pair)) words.splice(place, 2, pair);
  }
  return words;
}

/**
 * Someone who types a name wants its definition first, and then the section of that name. Higher is better.
 * @param {(typeof SECTIONS)[number]} section
 * @param {string} wanted the query's key words, sorted and joined by spaces
 */
function nameRank({ page, title, text }, wanted) {
  const isWanted = (/** @type {string} */ name) => wanted !== "" && keyWords(name).sort().join(" ") === wanted;
  // A lesson's title starts with its number.
  if (page !== "Glossary") return isWanted(title.replace(/^\d+\. /, "")) ? 1 : 0;
  if (isWanted(title)) return 3;
  const otherNames = text.match(/also called ([^.]+)/i)?.[1].split(/[,()]| or /) ?? [];
  return otherNames.some(isWanted) ? 2 : 0;
}

/** @param {any} index */
function showResults(index) {
  const words = query.value.trim();
  const keys = keyWords(words);
  const wanted = [...keys].sort().join(" ");
  /** @type {{id: number, terms: string[]}[]} */
  const matches = index.search(keys.join(" ") || words, {
    tokenize: (/** @type {string} */ text) => text.split(NOT_A_WORD),
    // A Roman numeral is a whole word: "Type I" is not the start of "Type II".
    prefix: (/** @type {string} */ term) => term !== "i",
    // A short word that is one letter out is another word: F1 and F2, AP and TP.
    fuzzy: (/** @type {string} */ term) => (term.length > 4 ? 0.2 : false),
    boost: { title: 3, code: 0.3 },
    boostDocument: (/** @type {number} */ id) => (SECTIONS[id].page === "Glossary" ? 3 : 1),
    combineWith: "AND",
  });
  // The sort is stable, so MiniSearch's order decides within a rank.
  const results = matches
    .map((match) => ({ ...match, rank: nameRank(SECTIONS[match.id], wanted) }))
    .sort((first, second) => second.rank - first.rank);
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
  const index = new MiniSearch({ fields: ["title", "text", "code"], tokenize: indexedWords });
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
