// One exercise on a lesson's page: its box or its options, its verdict, and what is kept of it.

import { guardDoubleTaps } from "../../assessment/final/double_tap.js";
import { html } from "../../explorers/browser/parts/dom.js";
import { every, one } from "./find.js";
import { sayIfScrolls } from "./narrow.js";
import { follow, stored, UNTRIED, update } from "./progress.js";
import { check, warmUp } from "./python.js";
import { typePython } from "./typing.js";

/** @typedef {import("./progress.js").Work} Work */
/** @typedef {(change: (work: Work) => Partial<Work>) => void} Keep */

/** @param {HTMLElement} root */
export function setUp(root) {
  guardDoubleTaps(root);
  const key = root.dataset.exercise ?? "";
  const unkept = one(root, ".unkept", HTMLElement);
  /** @param {() => void} action */
  const withStorage = (action) => {
    try {
      action();
      unkept.textContent = "";
    } catch (error) {
      unkept.textContent = /** @type {Error} */ (error).message;
    }
  };
  /** @type {Keep} */
  const keep = (change) =>
    withStorage(() =>
      update((answers) => {
        const work = answers[key] ?? UNTRIED;
        answers[key] = { ...work, ...change(work) };
        showStanding(answers[key]);
      }),
    );
  const restore = root.querySelector("textarea") ? codeBox(root, keep) : options(root, keep);
  /** @param {string} answer to show, while the one on show is put aside */
  const swapIn = (answer) => {
    restore(answer);
    keep((work) => ({ answer, others: [...new Set([...work.others, work.answer])].filter(Boolean) }));
  };
  /** @param {Work} work */
  const showStanding = ({ answer, right, others }) => {
    one(root, ".solved", HTMLElement).textContent = right && (answer === right ? "Solved ✓" : "Solved earlier ✓");
    // Which option is right is no work of the learner's, and to list it would spoil a second try.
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
  follow(() =>
    withStorage(() => {
      const work = stored()[key] ?? UNTRIED;
      restore(work.answer);
      showStanding(work);
    }),
  );
  root.querySelector(".again")?.addEventListener("click", () => swapIn(""));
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
 * @param {Keep} keep
 * @returns {(answer: string) => void} shows a kept answer
 */
function options(root, keep) {
  const buttons = every(root, "[data-option]");
  const choose = (/** @type {string} */ answer) => {
    for (const button of buttons) button.ariaPressed = String(button.dataset.option === answer);
    const said = root.querySelector("[aria-pressed=true] + template");
    one(root, ".verdict", HTMLElement).innerHTML = said?.innerHTML ?? "";
  };
  for (const button of buttons) {
    const { option: answer = "", kind } = button.dataset;
    button.onclick = () => {
      choose(answer);
      keep(({ right }) => ({ answer, right: kind === "right" ? answer : right }));
    };
  }
  return choose;
}

/**
 * @param {HTMLElement} root
 * @param {Keep} keep
 * @returns {(answer: string) => void} shows a kept answer
 */
function codeBox(root, keep) {
  const [lesson, name] = (root.dataset.exercise ?? "").split("/");
  const box = one(root, "textarea", HTMLTextAreaElement);
  const verdict = one(root, ".verdict", HTMLElement);
  const button = one(root, ".check", HTMLButtonElement);
  // The starter code is not an answer, so it is never kept: a later edition may improve it.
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
    const reply = await check({ lesson, name, answer: checked, earlier }, (news) => unchanged() && say(news));
    if (reply.right) keep(() => ({ right: checked }));
    if (!unchanged()) return;
    button.ariaDisabled = "false";
    if (reply.trouble) say(reply.trouble);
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
    keep(() => ({ answer: answer() }));
  };
  // After a long line has been typed, this brings the indents back into view.
  box.onblur = () => box.scrollTo({ left: 0 });
  grow();
  return show;
}
