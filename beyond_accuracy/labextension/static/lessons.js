// A JupyterLab extension for notebooks that use the course. It does what a kernel cannot: nothing of the course has
// been imported when a lesson is reopened. It imports nothing, so it needs no build step.

(() => {
  /**
   * The parts of JupyterLab that are used here.
   * @typedef {{output_type: string, data?: Record<string, any>, metadata?: object, ename?: string, evalue?: string}} Output
   * @typedef {{toJSON: () => Output[], fromJSON: (outputs: Output[]) => void, add: (output: Output) => void}} Outputs
   * @typedef {{type: string, outputs: Outputs, sharedModel: {getSource: () => string}}} Cell
   * @typedef {{cells: Iterable<Cell>, dirty: boolean}} Notebook
   * @typedef {{connect: (listener: (sender: unknown, args: any) => void) => void}} Signal
   * @typedef {{requestCommInfo: (request: object) => Promise<{content: {comms?: object}}>}} Kernel
   * @typedef {{ready: Promise<void>, session: {kernel: Kernel | null} | null}} Connection
   * @typedef {Connection & Record<"statusChanged" | "kernelChanged" | "iopubMessage", Signal>} Session
   * @typedef {{ready: Promise<void>, path: string, model: Notebook, sessionContext: Session}} Context
   * @typedef {{createNew: (panel: {node: HTMLElement}, context: Context) => void}} Extension
   * @typedef {object} App
   * @property {{addWidgetExtension: (kind: string, extension: Extension) => void}} docRegistry
   * @property {{sessions: {running: () => Iterable<{path: string}>}}} serviceManager
   */

  const VIEW = "application/vnd.jupyter.widget-view+json";
  const GO_ON = "To go on, choose **Run ▸ Run All Cells** from the menu. Your answers are kept.";

  /**
   * @param {string} text
   * @returns {Output}
   */
  function note(text) {
    return { output_type: "display_data", data: { "text/markdown": `> ${text} ${GO_ON}` }, metadata: {} };
  }

  /**
   * The code cells, or none if this notebook has nothing to do with the course.
   * @param {Notebook} notebook
   */
  function codeCells(notebook) {
    const cells = [...notebook.cells].filter((cell) => cell.type === "code");
    const importsTheCourse = /^(from|import) (helpers|beyond_accuracy|exercises)\b/m;
    return cells.some((cell) => importsTheCourse.test(cell.sharedModel.getSource())) ? cells : [];
  }

  /**
   * Leave only the still pictures in each cell that has a stopped widget. JupyterLab would show an error in their place.
   * @param {Notebook} notebook
   * @param {(data: Record<string, any>) => boolean} hasStopped
   */
  function removeWidgets(notebook, hasStopped) {
    const wasDirty = notebook.dirty;
    for (const cell of codeCells(notebook)) {
      const outputs = cell.outputs.toJSON();
      if (!outputs.some(({ data }) => data?.[VIEW] && hasStopped(data))) continue;
      const kept = outputs.filter(({ data }) => !data?.[VIEW] || data["image/png"]);
      for (const { data } of kept) delete data?.[VIEW];
      cell.outputs.fromJSON([...kept, note("**The controls here have stopped,** as Python was closed or restarted.")]);
    }
    // The learner has changed nothing, so should not be asked to save.
    notebook.dirty = wasDirty;
  }

  /**
   * @param {App} app
   * @param {Context} context
   */
  async function reopen(app, { path, model, sessionContext }) {
    const outputs = codeCells(model).flatMap((cell) => cell.outputs.toJSON());
    const stopped = new Set(outputs.map(({ data }) => data?.[VIEW]?.model_id));
    // After the page is merely reloaded, the kernel is still there, and so are its widgets.
    if ([...app.serviceManager.sessions.running()].some((session) => session.path === path)) {
      await sessionContext.ready;
      const reply = await sessionContext.session?.kernel?.requestCommInfo({ target_name: "jupyter.widget" });
      for (const id of Object.keys(reply?.content.comms ?? {})) stopped.delete(id);
    }
    removeWidgets(model, (data) => stopped.has(data[VIEW].model_id));
  }

  /**
   * Whether a line that is not indented imports, defines or assigns this name.
   * @param {Cell} cell
   * @param {string} name
   */
  function sets(cell, name) {
    const ways = [`(from \\S+ )?import .*\\b${name}\\b`, `def ${name}\\b`, `(\\w+, )*${name}(, \\w+)* = `];
    return new RegExp(`^(${ways.join("|")})`, "m").test(cell.sharedModel.getSource());
  }

  /** @param {Notebook} notebook */
  function explainUnknownNames(notebook) {
    const cells = codeCells(notebook);
    cells.forEach((cell, index) => {
      const last = cell.outputs.toJSON().at(-1);
      const name = last?.ename === "NameError" && last.evalue?.match(/^name '(\w+)'/)?.[1];
      if (name && cells.slice(0, index).some((earlier) => sets(earlier, name))) {
        const why = "It comes from a cell above, and Python forgets what has been run when it is closed or restarted.";
        cell.outputs.add(note(`**Python does not know \`${name}\` yet.** ${why}`));
      }
    });
  }

  /**
   * A double click on a guess would open its Markdown, which holds every answer. Enter still opens it, for authors.
   * @param {MouseEvent} event
   */
  function keepGuessClosed(event) {
    const inGuess = event.target instanceof Element && event.target.closest(".jp-RenderedMarkdown:has(details)");
    if (inGuess) event.stopPropagation();
  }

  /**
   * @param {App} app
   * @param {Context} context
   */
  async function watch(app, context) {
    const { model, sessionContext } = context;
    // A widget with a still picture is an explorer, which goes on working in the page without Python.
    const onKernelStopped = () => removeWidgets(model, (data) => !data["image/png"]);
    sessionContext.statusChanged.connect((_, status) => {
      if (["restarting", "autorestarting", "dead"].includes(status)) onKernelStopped();
    });
    sessionContext.kernelChanged.connect((_, { oldValue }) => {
      if (oldValue) onKernelStopped();
    });
    sessionContext.iopubMessage.connect((_, { header }) => {
      if (header.msg_type === "error") explainUnknownNames(model);
    });
    await context.ready;
    await reopen(app, context);
  }

  const plugin = {
    id: "beyond-accuracy:lessons",
    autoStart: true,
    /** @param {App} app */
    activate(app) {
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel, context) {
          panel.node.addEventListener("dblclick", keepGuessClosed, true);
          watch(app, context);
        },
      });
    },
  };

  // JupyterLab loads a prebuilt extension as a module federation container, which is these two functions.
  const page = /** @type {{_JUPYTERLAB?: Record<string, object>}} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB["beyond-accuracy"] = { init() {}, get: async () => () => plugin };
})();
