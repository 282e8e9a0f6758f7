// Where the learner stopped reading. It is kept apart from the answers, and is not exported.

/**
 * @typedef {object} Place
 * @property {string} lesson Its page's name, without ".html".
 * @property {string} section The id of its heading, or "" for the top of the lesson.
 * @property {string} title That heading's text.
 */

export const PLACE = "beyond-accuracy-place";
// A section that is left sooner was only passed, perhaps on the way up to the link to the front page.
const READING_MS = 1500;

/** @returns {Place | null} null if there is none, or it is damaged, or storage is blocked */
export function storedPlace() {
  try {
    const { lesson, section, title } = JSON.parse(localStorage.getItem(PLACE) ?? "");
    return [lesson, section, title].every((each) => typeof each === "string") ? { lesson, section, title } : null;
  } catch {
    return null;
  }
}

/** @param {Place} place */
function keepPlace(place) {
  try {
    localStorage.setItem(PLACE, JSON.stringify(place));
  } catch {
    // The front page then offers the first lesson.
  }
}

/**
 * Keep the place as the reader scrolls.
 * @param {string} lesson
 * @param {(section: string) => void} [onSection] called when another section is reached
 */
export function followReading(lesson, onSection) {
  const headings = [...document.querySelectorAll("main h2[id]")];
  // Opening the same lesson at its top does not lose the place in it.
  if (storedPlace()?.lesson !== lesson) keepPlace({ lesson, section: "", title: "" });
  let section = "";
  let timer = 0;
  const look = () => {
    // The last section may be too short to reach the top of the window.
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    const line = atEnd ? innerHeight : innerHeight / 4;
    const heading = headings.filter((each) => each.getBoundingClientRect().top < line).at(-1);
    if ((heading?.id ?? "") === section) return;
    section = heading?.id ?? "";
    onSection?.(section);
    clearTimeout(timer);
    if (heading) timer = setTimeout(keepPlace, READING_MS, { lesson, section, title: heading.textContent ?? "" });
  };
  addEventListener("scroll", look, { passive: true });
  look();
}
