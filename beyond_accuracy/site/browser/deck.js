import { every } from "./elements.js";
import { becomeSpeakerWindow, followProjector, IN_SPEAKER_WINDOW, IS_SPEAKER_WINDOW, leadSpeaker } from "./speaker.js";

async function present() {
  // A lecture is one file, which may have been copied away from the site that its links lead to.
  if (location.protocol === "file:")
    for (const link of every(document, "a[data-on-site]")) link.replaceWith(...link.childNodes);
  const openSpeakerWindow = IN_SPEAKER_WINDOW ? followProjector() : leadSpeaker();
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    // A slide is a flex column, in which a picture takes the room that is left.
    display: "flex",
    center: false,
    scrollActivationWidth: null,
    // Addresses name slides by their ids. With hashOneBasedIndex, the speaker window would open a slide too early.
    hash: true,
    controlsTutorial: false,
    transition: "none",
    // Space opens the option that has the focus, and must not turn the page as well.
    keyboardCondition: (/** @type {KeyboardEvent} */ event) =>
      !(event.key === " " && document.activeElement?.matches("summary")),
  });
  if (openSpeakerWindow)
    Reveal.addKeyBinding({ keyCode: 83, key: "S", description: "Speaker window" }, openSpeakerWindow);
  // A control on a slide that has gone would keep the keys.
  Reveal.on("slidechanged", () => {
    const focused = document.activeElement;
    if (focused?.closest("section") && (focused instanceof HTMLElement || focused instanceof SVGElement))
      focused.blur();
  });
  // After a click, the lecturer's next Space is meant for the slides.
  document.addEventListener("click", ({ detail, target }) => {
    const clicked = detail && target instanceof Element && target.closest("summary, .ba-explorer button");
    if (clicked instanceof HTMLElement) clicked.blur();
  });
}

/** Show on the screen what printing would give. `print-pdf` is the word that reveal.js's users know. */
function showHandout() {
  for (const sheet of document.querySelectorAll("link")) {
    if (sheet.media) sheet.media = sheet.media === "print" ? "all" : "not all";
  }
  for (const option of every(document, "details")) option.setAttribute("open", "");
}

// Browsers that cannot style the inside of a closed <details> still print its answer.
addEventListener("beforeprint", () => {
  const closed = every(document, "details:not([open])");
  const toggle = () => {
    for (const option of closed) option.toggleAttribute("open");
  };
  toggle();
  addEventListener("afterprint", toggle, { once: true });
});

if (new URLSearchParams(location.search).has("print-pdf")) showHandout();
else if (!window.Reveal) document.getElementById("no-reveal")?.removeAttribute("hidden");
else if (IS_SPEAKER_WINDOW) addEventListener("load", becomeSpeakerWindow);
else present();
