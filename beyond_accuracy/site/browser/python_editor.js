// A plain text box, with the little that Python needs: lines that keep their indent.

const INDENT = "    ";

/**
 * @param {HTMLTextAreaElement} box
 * @param {() => void} submit
 */
export function typePython(box, submit) {
  const lineSoFar = () => box.value.slice(0, box.selectionStart).split("\n").at(-1) ?? "";
  // Unlike setting the value, this can be undone.
  const insert = (/** @type {Event} */ event, /** @type {string} */ text) => {
    event.preventDefault();
    document.execCommand("insertText", false, text);
  };
  // Not keydown, which a phone's keyboard does not send.
  box.addEventListener("beforeinput", (event) => {
    const line = lineSoFar();
    let indent = line.slice(0, line.length - line.trimStart().length);
    const opensBlock = /^[^#]*:\s*$/.test(line);
    if (opensBlock) indent += INDENT;
    if (event.inputType === "insertLineBreak" && indent) insert(event, `\n${indent}`);
    const atIndent = box.selectionStart === box.selectionEnd && !line.trim() && line.endsWith(INDENT);
    if (event.inputType === "deleteContentBackward" && atIndent) {
      event.preventDefault();
      box.selectionStart -= line.length % INDENT.length || INDENT.length;
      document.execCommand("delete");
    }
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      submit();
    }
    // Anywhere else Tab moves on, so that the box is no trap for someone with only a keyboard.
    const inMargin = !lineSoFar().trim() && box.value.slice(0, box.selectionStart).includes("\n");
    const nothingSelected = box.selectionStart === box.selectionEnd;
    const canIndent = inMargin && nothingSelected && lineSoFar().length < 4 * INDENT.length;
    if (event.key === "Tab" && !event.shiftKey && canIndent) insert(event, INDENT);
  });
}
