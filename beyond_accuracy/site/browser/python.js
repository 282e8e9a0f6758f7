// The page's end of worker.js: one answer at a time, and a fresh Python after one that had to be stopped.

/** @typedef {{lesson: string, name: string, answer: string, earlier: string[]}} Job */
/** @typedef {{html?: string, right?: boolean, notebookOnly?: string, trouble?: string}} Reply */

const PATIENCE = 10; // seconds of the learner's own code
const NEVER_LOADS = 180; // seconds with no word from the worker: enough for 6 MB on a poor connection
const STILL_WORKS = "Hint and Solution still work.";

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let warmedUp = false;

/** @param {Job | null} job */
function send(job) {
  const { pyodide = "", numpy = "" } = document.querySelector("main")?.dataset ?? {};
  worker ??= Object.assign(new Worker("static/worker.js", { type: "module" }), {
    onmessage: dropIfFailed,
    onerror: drop,
  });
  worker.postMessage({ job, pyodide: new URL(pyodide, location.href).href, numpy: new URL(numpy, location.href).href });
  return worker;
}

function drop() {
  worker?.terminate();
  worker = undefined;
}

/** @param {MessageEvent} message */
function dropIfFailed({ data }) {
  if (data.failed) drop();
}

/** Start Python while the learner is still typing. Only once, or each key would repeat a download that has failed. */
export function warmUp() {
  if (!warmedUp && location.protocol !== "file:") send(null);
  warmedUp = true;
}

/**
 * @param {Job} job
 * @param {(news: string) => void} tell
 * @returns {Promise<Reply>}
 */
export function check(job, tell) {
  if (location.protocol === "file:") {
    const trouble = "Python cannot load in a page that was opened as a file. Open the course from its web address.";
    return Promise.resolve({ trouble: `${trouble} ${STILL_WORKS}` });
  }
  const reply = queue.then(() => ask(job, tell)).catch((error) => ({ trouble: notLoaded(String(error)) }));
  queue = reply;
  return reply;
}

/**
 * @param {Job} job
 * @param {(news: string) => void} tell
 * @returns {Promise<Reply>}
 */
function ask(job, tell) {
  return new Promise((resolve) => {
    const asked = send(job);
    const listening = new AbortController();
    let timer = 0;
    /** @param {Reply} reply */
    const finish = (reply) => {
      clearTimeout(timer);
      listening.abort();
      if (reply.trouble) drop();
      resolve(reply);
    };
    /** @param {boolean} running */
    const wait = (running) => {
      const endless = `Your code was stopped after ${PATIENCE} seconds. Look for a loop that never ends.`;
      const trouble = running ? endless : notLoaded("no reply");
      clearTimeout(timer);
      timer = setTimeout(() => finish({ trouble }), 1000 * (running ? PATIENCE : NEVER_LOADS));
    };
    /** @param {MessageEvent} message */
    const hear = ({ data }) => {
      if (data.reply) return finish(data.reply);
      if (data.crashed)
        return finish({ trouble: "Your code crashed Python. Look for a loop or a call that never ends." });
      if (data.failed) return finish({ trouble: notLoaded(data.failed) });
      if (data.fetching) tell(`Fetching ${data.fetching === "numpy" ? "NumPy" : "the data"}, for the first time…`);
      if (data.running) tell("Checking…");
      wait(Boolean(data.running));
    };
    asked.addEventListener("message", hear, listening);
    asked.addEventListener("error", () => finish({ trouble: notLoaded("its worker did not start") }), listening);
    wait(false);
  });
}

/** @param {string} cause */
function notLoaded(cause) {
  const brief = cause.trim().split("\n").at(-1)?.slice(0, 200);
  return `Python could not load (${brief}). Check your connection, and press Check to try again. ${STILL_WORKS}`;
}
