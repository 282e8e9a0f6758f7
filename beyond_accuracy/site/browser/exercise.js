// One exercise on a lesson's page: its box or its options, its verdict, and its saved answer.

import { guardDoubleTaps } from "../../assessment/final/double_tap.js";
import { html } from "../../explorers/browser/parts/dom.js";
import { every, one } from "./elements.js";
import { sayIfScrolls } from "./narrow_screens.js";
import { onStoredChange, stored, UNTRIED, update } from "./progress.js";
import { check, warmUp } from "./python.js";
import { typePython } from "./python_editor.js";

/** @typedef {import("./progress.js").Work} Work */
/** @typedef {(change: (work: Work) => Partial<Work>) => void} Save */

/** @param {HTMLElement} root */
export function setUp(root) {
  guardDoubleTaps(root);
  const key = root.dataset.exercise ?? "";
  const storageError = one(root, ".unkept", HTMLElement);
  /** @param {() => void} action */
  const withStorage = (action) => {
    try {
      action();
      storageError.textContent = "";
    } catch (error) {
      storageError.textContent = /** @type {Error} */ (error).message;
    }
  };
  /** @type {Save} */
  const save = (change) =>
    withStorage(() =>
      update((answers) => {
        const work = answers[key] ?? UNTRIED;
        answers[key] = { ...work, ...change(work) };
        showProgress(answers[key]);
      }),
    );
  const restore = root.querySelector("textarea") ? codeBox(root, save) : options(root, save);
  /** @param {string} answer to show, while the one on show is put aside */
  const swapIn = (answer) => {
    restore(answer);
    save((work) => ({ answer, others: [...new Set([...work.others, work.answer])].filter(Boolean) }));
  };
  /** @param {Work} work */
  const showProgress = ({ answer, right, others }) => {
    let label = "";
    if (right) label = answer === right ? "Solved ✓" : "Solved earlier ✓";
    one(root, ".solved", HTMLElement).textContent = label;
    // The right option of a choice is not listed, since that would spoil a second try.
    const kept = root.querySelector("textarea") ? [right, ...others] : others;
    const aside = [...new Set(kept)].filter((other) => other && other !== answer);
    one(root, ".others", HTMLElement).hidden = !aside.length;
    one(root, ".others > div", HTMLElement).replaceChildren(
      ...aside.map((other) => {
        const use = html(
          "button",
          { type: "button" },
          other === right ? "Use this one, which was right" : "Use this one",
        );
        use.onclick = () => swapIn(other);
        return html("div", { class: "buttons" }, html("pre", {}, other), use);
      }),
    );
  };
  onStoredChange(() =>
    withStorage(() => {
      const work = stored()[key] ?? UNTRIED;
      restore(work.answer);
      showProgress(work);
    }),
  );
  root.querySelector(".again")?.addEventListener("click", () => swapIn(""));
}

/** @param {HTMLElement} root any exercise, even one that the page cannot check */
export function setUpHelp(root) {
  for (const button of every(root, "[aria-controls]")) {
    const help = one(root, `#${button.getAttribute("aria-controls")}`, HTMLElement);
    button.onclick = () => {
      help.hidden = !help.hidden;
      button.ariaExpanded = String(!help.hidden);
    };
  }
}

/**
 * @param {HTMLElement} root
 * @param {Save} save
 * @returns {(answer: string) => void} shows a saved answer
 */
function options(root, save) {
  const buttons = every(root, "[data-option]");
  const choose = (/** @type {string} */ answer) => {
    for (const button of buttons) button.ariaPressed = String(button.dataset.option === answer);
    const feedback = root.querySelector("[aria-pressed=true] + template");
    one(root, ".verdict", HTMLElement).innerHTML = feedback?.innerHTML ?? "";
  };
  for (const button of buttons) {
    const { option: answer = "", kind } = button.dataset;
    button.onclick = () => {
      choose(answer);
      save(({ right }) => ({ answer, right: kind === "right" ? answer : right }));
    };
  }
  return choose;
}

/**
 * @param {HTMLElement} root
 * @param {Save} save
 * @returns {(answer: string) => void} shows a saved answer
 */
function codeBox(root, save) {
  const [lesson, name] = (root.dataset.exercise ?? "").split("/");
  const box = one(root, "textarea", HTMLTextAreaElement);
  const verdict = one(root, ".verdict", HTMLElement);
  const button = one(root, ".check", HTMLButtonElement);
  // The starter code is not an answer, so it is never saved: a later edition may improve it.
  const answer = () => (box.value === box.defaultValue ? "" : box.value);
  const grow = () => {
    box.rows = Math.max(2, box.value.split("\n").length);
    sayIfScrolls(/** @type {HTMLElement} */ (box.parentElement));
  };
  // A verdict is about one text. An edit removes it, and also the verdict of a check that is still under way.
  let edits = 0;
  const edited = () => {
    edits += 1;
    verdict.replaceChildren();
    button.ariaDisabled = "false";
    grow();
  };
  const show = (/** @type {string} */ text) => {
    if (text === answer()) return;
    box.value = text || box.defaultValue;
    edited();
  };
  const say = (/** @type {(string | Node)[]} */ ...words) =>
    verdict.replaceChildren(html("p", { class: "news" }, ...words));
  const submit = async () => {
    if (button.ariaDisabled === "true") return;
    button.ariaDisabled = "true";
    say("Starting Python. The first time, that takes a few seconds…");
    const boxes = [...document.querySelectorAll("textarea")];
    const earlier = boxes.slice(0, boxes.indexOf(box)).map((each) => each.value);
    const checked = box.value;
    const editsBefore = edits;
    const unchanged = () => edits === editsBefore;
    const reply = await check({ lesson, name, answer: checked, earlier }, (status) => {
      if (unchanged()) say(status);
    });
    if (reply.right) save(() => ({ right: checked }));
    if (!unchanged()) return;
    button.ariaDisabled = "false";
    if (reply.problem) say(reply.problem);
    else if (reply.notebookOnly) {
      const link = html("a", { href: "#notebook" }, "open the notebook");
      say(
        `Your answer needs ${reply.notebookOnly}, which this page's Python does not have. Do without, or `,
        link,
        ".",
      );
    } else verdict.innerHTML = reply.html ?? "";
  };
  typePython(box, submit);
  button.onclick = submit;
  box.oninput = () => {
    warmUp();
    edited();
    save(() => ({ answer: answer() }));
  };
  // After a long line has been typed, this brings the indents back into view.
  box.onblur = () => box.scrollTo({ left: 0 });
  grow();
  return show;
}
