/* Getting work in and out of Explore. The header's buttons name these functions in `data-files`. */
(() => {
  const grace = (window.grace ??= {});
  const fileName = (problem) =>
    (problem.title ?? "").replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || "problem";

  const files = (grace.files = {
    name: fileName,

    /** Replace the work, undoably, and show it: with the `run` that answers it, or with a new solve. */
    adopt({ problem, solve, run }) {
      grace.closeErrors();
      grace.problem.replace(problem);
      grace.show("explore");
      if (run) grace.set("run", { data: run });
      else if (solve && problem.nodes.length) grace.solve.start();
    },

    pick: () => grace.pickFiles().then(grace.openFiles),

    async example(name) {
      const problem = await grace.ask("example", name);
      if (problem) files.adopt({ problem, solve: true });
    },

    clear: () => files.adopt({ problem: { nodes: [] } }),

    async recover() {
      const when = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const choices = (await grace.keptRecords(grace.problem.store))
        .slice(0, 30)
        .map(({ key, title, nodes, at }) => [
          key,
          `${title || "Untitled"} · ${grace.counted(nodes, "node")} · ${when(at)}`,
        ]);
      if (!choices.length) return grace.notify("Nothing has been edited in this browser yet.");
      const key = await grace.dialog("Earlier work", [], Object.fromEntries(choices));
      if (key) files.adopt({ problem: await grace.keptProblem(key), solve: true });
    },

    save: (problem) => grace.download(`${fileName(problem)}.json`, JSON.stringify(problem)),
    saveProblem: () => files.save(grace.problem.get()),

    async saveResult() {
      const problem = grace.problem.get();
      const saved = await grace.ask("save-result", { run: grace.get("run") ?? null, problem });
      if (!saved) return;
      grace.download(`${fileName(problem)}.result.json`, saved.text);
      if (!saved.current)
        grace.notify("The result is saved with the problem that it answers, from before your last edits.", "warning");
    },
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-files]");
    if (button && grace.problem.get()) files[button.dataset.files](button.dataset.with);
  });

  (window.dash_clientside ??= {}).files = {
    /** The page opens on the work that was kept, or else on the first example, and then on its link. */
    start({ problem }) {
      Promise.all([grace.keep(grace.problem.store), grace.firstLink()]).then(([kept, openLink]) => {
        grace.problem.replace(kept ?? problem);
        openLink();
      });
    },
    incoming: (work) => void (work && files.adopt(work)),
  };
})();
