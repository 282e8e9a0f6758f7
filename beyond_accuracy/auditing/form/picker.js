// The upload button and the path box: the page's half of picker.py.
// While this has something to say, form.css hides the rest of the form, so an old audit goes even with no kernel.

/**
 * @typedef {{pick: string, taken: boolean}} Receipt
 * @typedef {object} Model
 * @property {(name: string) => number} get
 * @property {(message: object, callbacks: undefined, buffers: ArrayBuffer[]) => void} send
 * @property {(event: string, listener: (receipt: Receipt) => void) => void} on
 * @property {(event: string, listener: (receipt: Receipt) => void) => void} off
 */

const RECEIPT_TIMEOUT = 8000; // milliseconds

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {number} bytes */
function megabytes(bytes) {
  // Rounded up, so that a file just over the limit does not seem to be at it.
  return `${(Math.ceil(bytes / 1e5) / 10).toLocaleString("en-GB")} MB`;
}

/** @param {{model: Model, el: HTMLElement}} host */
function render({ model, el }) {
  const limit = model.get("max_bytes");
  const piece = model.get("piece_bytes");
  const files = make("input", { type: "file", hidden: true });
  const upload = make("button", { type: "button", className: "jupyter-button mod-primary" }, "Upload a file");
  const path = make("input", { type: "text", spellcheck: false });
  const open = make("button", { type: "button", className: "jupyter-button" }, "Open");
  const words = make("div", { className: "ba-status", role: "status" });
  const bar = make("progress", { hidden: true, ariaLabel: "Uploaded so far" });
  path.dataset.lmSuppressShortcuts = "true";
  el.classList.add("ba-picker", "tex2jax_ignore", "mathjax_ignore");
  const row = make(
    "div",
    { className: "ba-row" },
    make("div", { className: "ba-field" }, `Up to ${megabytes(limit)}`, upload, files),
    make("label", { className: "ba-field" }, "Or type a file's name or path", path),
    open,
  );
  el.append(row, words, bar);

  let current = "";
  let timer = 0;
  /** @type {(taken: boolean) => void} */
  let settle = () => {};
  /** @param {Receipt} receipt */
  function receive({ pick, taken }) {
    if (pick === current) settle(taken);
  }
  model.on("msg:custom", receive);
  model.on("comm_live_update", stop);

  /**
   * @param {string} text
   * @param {number} [done] the proportion of an upload that has arrived
   */
  function say(text, done) {
    words.textContent = text;
    bar.hidden = done === undefined;
    bar.value = done ?? 0;
  }

  /** The kernel has restarted, and the new one knows nothing of this form. */
  function stop() {
    begin();
    row.remove();
    say("This form has stopped, because Python was restarted. To continue, run all the cells again.");
  }

  /** Abandon whatever was under way. */
  function begin() {
    settle(false);
    current = String(Math.random());
    return current;
  }

  /**
   * Send one message. The answer is false if the kernel rejects it, or another choice replaces it.
   * @param {object} message
   * @param {string} [name] the file to name if the kernel stays silent
   * @param {ArrayBuffer[]} buffers
   * @returns {Promise<boolean>}
   */
  function ask(message, name, buffers = []) {
    const silence =
      `? ${name} is waiting, because Python has not answered. If Python is busy, this continues when it is free. ` +
      "If the kernel was restarted or has stopped, run this cell again.";
    return new Promise((resolve) => {
      if (name) timer = setTimeout(() => say(silence), RECEIPT_TIMEOUT);
      settle = (taken) => {
        clearTimeout(timer);
        resolve(taken);
      };
      try {
        model.send({ ...message, pick: current }, undefined, buffers);
      } catch {
        if (name) say(silence);
      }
    });
  }

  /** @param {string} reason */
  function refuse(reason) {
    say(`✗ ${reason}`);
    ask({ kind: "refused" });
  }

  /** @param {File} file */
  async function send(file) {
    const pick = begin();
    const { name, size } = file;
    path.value = "";
    if (size > limit) {
      const fix = "Put it in the same folder as this notebook, and type its name in the box above.";
      return refuse(`${name} was not uploaded: it is ${megabytes(size)}, and the limit is ${megabytes(limit)}. ${fix}`);
    }
    say(`Uploading ${name} …`, 0);
    let taken = await ask({ kind: "upload", name, size }, name);
    for (let start = 0; taken && start < size; start += piece) {
      const slice = file.slice(start, start + piece);
      const content = await slice.arrayBuffer().catch(() => null);
      if (pick !== current) return;
      if (!content) return refuse(`${name} could not be read. Close it in other programs, and upload it again.`);
      say(`Uploading ${name} …`, start / size);
      taken = await ask({ kind: "piece", start }, name, [content]);
    }
    if (pick === current) say(taken ? "" : `✗ The upload of ${name} was interrupted. Upload it again.`);
  }

  async function enter() {
    const typed = path.value.trim();
    if (!typed) return path.focus();
    begin();
    say(`Opening ${typed} …`);
    if (await ask({ kind: "path", path: typed }, typed)) say("");
  }

  upload.addEventListener("click", () => files.click());
  files.addEventListener("change", () => {
    const file = files.files?.[0];
    // An input that still held the file would not report it a second time.
    files.value = "";
    if (file) send(file);
  });
  open.addEventListener("click", enter);
  path.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) enter();
  });
  return () => {
    begin();
    model.off("msg:custom", receive);
    model.off("comm_live_update", stop);
  };
}

export default { render };
