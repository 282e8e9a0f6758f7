// Sends answers to worker.js, one at a time. After an answer that had to be stopped, it starts a new worker.

/** @typedef {{lesson: string, name: string, answer: string, earlier: string[]}} Job */
/** @typedef {{html?: string, right?: boolean, notebookOnly?: string, problem?: string}} Reply */

const RUN_TIMEOUT = 10; // seconds of the learner's own code
const LOAD_TIMEOUT = 180; // seconds with no message from the worker: enough for 6 MB on a poor connection
const STILL_WORKS = "Hint and Solution still work.";

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let warmedUp = false;

/** @param {Job | null} job */
function send(job) {
  const { pyodide = "", numpy = "" } = document.querySelector("main")?.dataset ?? {};
  if (!worker) {
    worker = new Worker("static/worker.js", { type: "module" });
    worker.onmessage = stopWorkerIfFailed;
    worker.onerror = stopWorker;
  }
  worker.postMessage({ job, pyodide: new URL(pyodide, location.href).href, numpy: new URL(numpy, location.href).href });
  return worker;
}

function stopWorker() {
  worker?.terminate();
  worker = undefined;
}

/** @param {MessageEvent} message */
function stopWorkerIfFailed({ data }) {
  if (data.failed) stopWorker();
}

/** Start Python while the learner is still typing. Only once, or each key would repeat a download that has failed. */
export function warmUp() {
  if (!warmedUp && location.protocol !== "file:") send(null);
  warmedUp = true;
}

/**
 * @param {Job} job
 * @param {(status: string) => void} showStatus
 * @returns {Promise<Reply>}
 */
export function check(job, showStatus) {
  if (location.protocol === "file:") {
    const problem = "Python cannot load in a page that was opened as a file. Open the course from its web address.";
    return Promise.resolve({ problem: `${problem} ${STILL_WORKS}` });
  }
  const reply = queue.then(() => ask(job, showStatus)).catch((error) => ({ problem: notLoaded(String(error)) }));
  queue = reply;
  return reply;
}

/**
 * @param {Job} job
 * @param {(status: string) => void} showStatus
 * @returns {Promise<Reply>}
 */
function ask(job, showStatus) {
  return new Promise((resolve) => {
    const asked = send(job);
    const listening = new AbortController();
    let timer = 0;
    /** @param {Reply} reply */
    const finish = (reply) => {
      clearTimeout(timer);
      listening.abort();
      if (reply.problem) stopWorker();
      resolve(reply);
    };
    /** @param {boolean} running */
    const restartTimer = (running) => {
      const endless = `Your code was stopped after ${RUN_TIMEOUT} seconds. Look for a loop that never ends.`;
      const problem = running ? endless : notLoaded("no reply");
      clearTimeout(timer);
      timer = setTimeout(() => finish({ problem }), 1000 * (running ? RUN_TIMEOUT : LOAD_TIMEOUT));
    };
    /** @param {MessageEvent} message */
    const onMessage = ({ data }) => {
      if (data.reply) return finish(data.reply);
      if (data.crashed)
        return finish({ problem: "Your code crashed Python. Look for a loop or a call that never ends." });
      if (data.failed) return finish({ problem: notLoaded(data.failed) });
      if (data.fetching)
        showStatus(`Fetching ${data.fetching === "numpy" ? "NumPy" : "the data"}, for the first time…`);
      if (data.running) showStatus("Checking…");
      restartTimer(Boolean(data.running));
    };
    asked.addEventListener("message", onMessage, listening);
    asked.addEventListener("error", () => finish({ problem: notLoaded("its worker did not start") }), listening);
    restartTimer(false);
  });
}

/** @param {string} cause */
function notLoaded(cause) {
  const brief = cause.trim().split("\n").at(-1)?.slice(0, 200);
  return `Python could not load (${brief}). Check your connection, and press Check to try again. ${STILL_WORKS}`;
}
