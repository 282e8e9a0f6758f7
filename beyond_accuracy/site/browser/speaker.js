// reveal.js's speaker window shows the deck again in two frames. This keeps the larger one in step with the projector:
// which deck it is, the slide, the guesses that are open, the explorers and the links. reveal.js would do the slide, but
// late, and its echo of one move can undo the next.
// It is all done with messages, since two pages that were opened as files may not access each other.
import { every } from "./elements.js";

const NAME = "beyond-accuracy";
const THIS_DECK = location.href.split(/[?#]/)[0];
const NAVIGATION_EVENTS = ["slidechanged", "fragmentshown", "fragmenthidden", "paused", "resumed"];
export const IS_SPEAKER_WINDOW = Boolean(window.opener) && new URLSearchParams(location.search).has("speaker");
export const IN_SPEAKER_WINDOW = window !== parent && new URLSearchParams(location.search).has("receiver");

const guesses = /** @type {HTMLDetailsElement[]} */ (every(document, "section > .cell details"));
const explorers = every(document, "[data-explorer]");
const links = every(document, ".slides a");
/** @type {Record<number, unknown>} */
const positions = {};
let copying = false;

/**
 * As JSON text, since reveal.js's own listeners receive it too, and fail on anything else.
 * @param {Window | null | undefined} target
 * @param {object} message
 */
function tell(target, message) {
  target?.postMessage(JSON.stringify({ namespace: NAME, deck: THIS_DECK, ...message }), "*");
}

/** @param {MessageEvent} event */
function parseMessage(event) {
  try {
    return JSON.parse(event.data) ?? {};
  } catch {
    return {};
  }
}

/** Without the overview, which is for whoever is looking for a slide. */
function place() {
  return { ...Reveal.getState(), overview: undefined };
}

function snapshot() {
  return { open: { ...guesses.map((guess) => guess.open) }, moves: positions };
}

/** @param {{place?: object, open?: Record<number, boolean>, moves?: Record<number, unknown>}} changes */
function copy({ place, open = {}, moves = {} }) {
  copying = true;
  if (place) Reveal.setState(place);
  copying = false;
  for (const [index, isOpen] of Object.entries(open)) guesses[Number(index)].open = isOpen;
  for (const [index, detail] of Object.entries(moves)) {
    positions[Number(index)] = detail;
    explorers[Number(index)].dispatchEvent(new CustomEvent("explorer-move", { detail }));
  }
}

/** @param {() => Window | null | undefined} other */
function share(other) {
  for (const eventName of NAVIGATION_EVENTS) {
    Reveal.on(eventName, () => {
      if (!copying) tell(other(), { place: place() });
    });
  }
  for (const [index, guess] of guesses.entries()) {
    // Not "toggle", which the copy would fire too, and send back.
    guess.querySelector("summary")?.addEventListener("click", () => tell(other(), { open: { [index]: !guess.open } }));
  }
  for (const [index, explorer] of explorers.entries()) {
    explorer.addEventListener("explorer-moved", (event) => {
      positions[index] = /** @type {CustomEvent} */ (event).detail;
      tell(other(), { moves: { [index]: positions[index] } });
    });
  }
}

/**
 * reveal.js's notes plugin would write its page into a blank window, which a reload empties. So the speaker window has
 * the deck's address, and the plugin writes there, each time that it loads.
 */
export function becomeSpeakerWindow() {
  const projector = window.opener;
  // The plugin writes in whatever window.open returns, and then posts to it twice a second.
  Object.assign(window, { open: () => ({ document, postMessage: () => tell(projector, { connect: true }) }) });
  const plugin = RevealNotes();
  plugin.init({ getConfig: () => ({}), getState() {}, addKeyBinding() {} });
  // Its page starts only if the opener has the same origin, which no two files have. No web page can open a file.
  if (location.protocol === "file:") window.opener = window;
  plugin.open();
  document.close();
  window.opener = projector;
}

/** In one of the speaker window's frames. */
export function followProjector() {
  const projector = parent.opener;
  // The other frame shows the slide to come.
  const isCurrent = new URLSearchParams(location.search).has("postMessageEvents");
  let fresh = true;
  const announce = () => {
    if (Reveal.isReady()) tell(projector, { here: snapshot(), isCurrent, fresh });
  };
  const announcing = setInterval(announce, 200);
  if (isCurrent) share(() => projector);
  for (const [index, link] of links.entries()) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      tell(projector, { link: index });
    });
  }
  addEventListener("message", (event) => {
    const message = parseMessage(event);
    if (isCurrent && message.method === "setState") event.stopImmediatePropagation();
    if (event.source !== projector || message.namespace !== NAME) return;
    if (message.deck === THIS_DECK) {
      fresh = false;
      copy(message);
    } else if (new URL(message.deck).protocol === location.protocol && new URL(message.deck).host === location.host) {
      clearInterval(announcing);
      location.replace(`${message.deck}${location.search}#/${Number(message.slide)}`);
    }
  });
}

/**
 * In the projector's window, before reveal.js starts to listen.
 * @returns {() => void} opens the speaker window, or brings it forward
 */
export function leadSpeaker() {
  /** @type {Window | undefined} */
  let speaker;
  /** @type {Window | undefined} */
  let current;
  /** @param {object} message for the plugin's page */
  const tellSpeaker = (message) => tell(speaker, { namespace: "reveal-notes", ...message });
  const sendNotes = () =>
    tellSpeaker({ type: "state", state: place(), notes: Reveal.getCurrentSlide().querySelector(".notes")?.innerHTML });
  share(() => current);
  // A speaker window that is left over from another deck gets this one's notes only once it has followed.
  for (const eventName of NAVIGATION_EVENTS) {
    Reveal.on(eventName, () => {
      if (current) sendNotes();
    });
  }
  addEventListener("message", (event) => {
    const message = parseMessage(event);
    const source = /** @type {Window | null} */ (event.source);
    if (message.method === "setState") event.stopImmediatePropagation();
    if (!Reveal.isReady() || !source || source.parent?.opener !== window) return;
    speaker = source.parent;
    if (message.connect) return tellSpeaker({ type: "connect", state: place(), url: THIS_DECK });
    if (message.type === "call") {
      // Its clock starts once it has asked for the slides' timings.
      const result = /** @type {any} */ (Reveal)[message.methodName](...message.arguments);
      return tellSpeaker({ type: "return", callId: message.callId, result });
    }
    if (message.namespace !== NAME) return;
    if (message.deck !== THIS_DECK) return tell(source, { slide: Reveal.getIndices().h });
    if (message.isCurrent && (message.fresh || current !== source)) {
      current = source;
      // If it is the projector that has just been reloaded, the speaker's frame remembers what was open and moved.
      if (!message.fresh) copy(message.here);
      tell(current, { ...snapshot(), place: place() });
      sendNotes();
    } else if (message.fresh) {
      // The frame with the slide to come is placed by the message that has the notes.
      tell(source, {});
      sendNotes();
    }
    copy(message);
    links[message.link]?.click();
  });
  return () => {
    if (speaker && !speaker.closed) return speaker.focus();
    speaker = window.open(`${THIS_DECK}?speaker`, "speaker", "width=1100,height=700") ?? undefined;
    if (!speaker) alert("The browser blocked the speaker's window. Allow pop-ups for this page, and press S again.");
  };
}
