// Which questions a learner is asked, and what they have answered. The browser keeps both for another day.

/**
 * @typedef {object} Topic One question of the bank.
 * @property {string} name
 * @property {number} lesson
 * @property {string} file The lesson's notebook, or "" if there is none to link to.
 * @property {string} section
 * @property {string} idea
 * @property {import("./marking.js").Variant[]} variants
 */
/** @typedef {{name: string, last: number, each: number}} Form */
/**
 * @typedef {object} Turn
 * @property {number} topic Its place among the topics.
 * @property {number} [variant] Chosen when it is first shown.
 * @property {boolean} [practice] An extra, which does not count.
 * @property {boolean} [owed] It was missed in the test before, so it stays on the list until it is got right.
 * @property {string} [typed]
 * @property {number | string | null} [answer] Null if the learner did not know.
 */
/**
 * @typedef {object} Sitting
 * @property {Turn[]} turns Empty before a form is chosen.
 * @property {number} at Past the last turn at the end.
 * @property {number[]} asked How often each topic has been shown.
 * @property {number} first The variant to start from, so that learners get different numbers.
 */

/** What the key of a stored sitting starts with. */
export const SITTINGS = "beyond-accuracy-test/";

/**
 * @param {string} key
 * @param {Topic[]} topics
 * @returns {Sitting}
 */
export function resumed(key, topics) {
  const fresh = { turns: [], at: 0, asked: topics.map(() => 0), first: Math.floor(Math.random() * 1000) };
  try {
    const kept = JSON.parse(localStorage.getItem(key) ?? "");
    // A damaged record would otherwise stop the test on every visit.
    const sound =
      kept.asked.length === topics.length && kept.turns.every((/** @type {Turn} */ turn) => topics[turn.topic]);
    return sound ? { ...fresh, ...kept } : fresh;
  } catch {
    return fresh;
  }
}

/**
 * @param {string} key
 * @param {Sitting} sitting
 * @returns {boolean} whether the browser kept it
 */
export function keep(key, sitting) {
  try {
    localStorage.setItem(key, JSON.stringify(sitting));
    return true;
  } catch {
    return false;
  }
}

/**
 * From each lesson, the topics that have been asked least.
 * @param {Form} form
 * @param {Topic[]} topics
 * @param {Sitting} sitting
 */
export function leastAsked(form, topics, { asked }) {
  const waiting = shuffled([...topics.keys()]).sort((one, other) => asked[one] - asked[other]);
  const lessons = Array.from({ length: form.last }, (_, place) => place + 1);
  return lessons.flatMap((lesson) => waiting.filter((each) => topics[each].lesson === lesson).slice(0, form.each));
}

/**
 * @param {Sitting} sitting
 * @param {number[]} chosen topics
 * @param {boolean} owed
 */
export function deal(sitting, chosen, owed = false) {
  sitting.turns = shuffled(chosen).map((topic) => ({ topic, owed }));
  sitting.at = 0;
}

/**
 * @param {Turn} turn
 * @param {Topic[]} topics
 * @param {Sitting} sitting
 */
export function variantOf(turn, topics, sitting) {
  const { variants } = topics[turn.topic];
  turn.variant ??= (sitting.first + sitting.asked[turn.topic]++) % variants.length;
  return variants[turn.variant];
}

/** @param {number[]} items */
function shuffled(items) {
  const drawn = items.map((item) => ({ item, lot: Math.random() }));
  return drawn.sort((one, other) => one.lot - other.lot).map(({ item }) => item);
}
