if (window.Reveal) {
  Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    // A slide is a flex column, in which a picture takes the room that is left.
    display: "flex",
    center: false,
    scrollActivationWidth: null,
    hash: true,
    hashOneBasedIndex: true,
    controlsTutorial: false,
    transition: "none",
    // Space opens the option that has the focus, and must not turn the page as well.
    keyboardCondition: (/** @type {KeyboardEvent} */ event) =>
      !(event.key === " " && document.activeElement?.matches("summary")),
    plugins: [RevealNotes],
  });
  // After a click, the lecturer's next Space is meant for the slides.
  document.addEventListener("click", ({ detail, target }) => {
    const clicked = detail && target instanceof Element && target.closest("summary, .ba-explorer button");
    if (clicked instanceof HTMLElement) clicked.blur();
  });
} else {
  document.getElementById("no-reveal")?.removeAttribute("hidden");
}
