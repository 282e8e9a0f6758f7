// Python, on a thread of its own so that an endless loop can be stopped. python.js is the other end.

/** @type {Promise<any> | undefined} */
let starting;

/** @param {Response} reply */
function bytesOf(reply) {
  if (!reply.ok) throw new Error(`the server answered ${reply.status} for ${reply.url.split("/").at(-1)}`);
  return reply.arrayBuffer();
}

/** @param {string} name a file in the site's python/ folder */
function download(name) {
  return fetch(new URL(`../python/${name}.zip`, location.href)).then(bytesOf);
}

/** @param {any} error */
function report(error) {
  postMessage({ failed: String(error?.message ?? error), crashed: Boolean(error?.pyodide_fatal_error) });
}

// If this call fails, Pyodide only logs it, and waits for ever. The browser's own version also refuses a file from a
// server that does not know the type of .wasm.
WebAssembly.instantiateStreaming = async (reply, imports) => {
  try {
    return await WebAssembly.instantiate(await bytesOf(await reply), imports);
  } catch (error) {
    report(error);
    throw error;
  }
};

/** @param {string} folder */
async function load(folder) {
  // libraries.py adds this ending to the site's own copies.
  const ending = new URL(folder).origin === location.origin ? ".js" : "";
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${folder}/pyodide.mjs${ending}`),
    import(`${folder}/pyodide.asm.mjs${ending}`),
  ]);
  return loadPyodide({ indexURL: `${folder}/`, createPyodideModule });
}

/** @param {string} folder */
async function start(folder) {
  const [python, course] = await Promise.all([load(folder), download("course")]);
  python.unpackArchive(course, "zip", { extractDir: "/course" });
  python.setStdin({ error: true });
  python.runPython("import sys; sys.path.insert(0, '/course'); from in_page import answers; answers.start()");
  return python;
}

/**
 * @param {any} python
 * @param {string} name "numpy", or a data file
 * @param {string} numpy its address
 */
async function supply(python, name, numpy) {
  postMessage({ fetching: name });
  if (name !== "numpy") return python.unpackArchive(await download(name), "zip", { extractDir: "/course" });
  // loadPackage only logs a failure.
  if (!(await python.loadPackage(numpy)).length) throw new Error("NumPy did not arrive");
  python.runPython("import numpy");
}

// Pyodide meets some failures to load where no caller can catch them.
addEventListener("unhandledrejection", (event) => report(event.reason));

self.onmessage = async ({ data: { job, pyodide, numpy } }) => {
  try {
    starting ??= start(pyodide);
    const python = await starting;
    const clock = (/** @type {boolean} */ running) => postMessage({ running });
    while (job) {
      const reply = JSON.parse(python.globals.get("answers").check(JSON.stringify(job), clock));
      if (!reply.fetch) return postMessage({ reply });
      await supply(python, reply.fetch, numpy);
    }
  } catch (error) {
    report(error);
  }
};
