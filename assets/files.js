/* Getting work in and out of Explore. The header's buttons name these functions in `data-files`. */
(() => {
  const grace = (window.grace ??= {});
  const exploring = () => document.documentElement.dataset.page === "explore";
  const fileName = (problem) => (problem.title ?? "").replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || "problem";
  let mostBytes;

  /** Read a file, asking the user whatever it leaves in doubt. */
  async function read(file) {
    const form = new FormData();
    form.set("file", file);
    for (;;) {
      const refuse = (message) => grace.notify(message, "error", "The file was not opened");
      if (file.size > mostBytes) return void refuse(`${file.name} is larger than the limit of ${mostBytes / 1e6} MB.`);
      document.body.classList.add("opening");
      const reading = await grace.ask("open", form, refuse);
      document.body.classList.remove("opening");
      if (!reading?.question) return reading;
      const choice = await grace.dialog(file.name, [grace.element("p", {}, reading.question)], reading.choices);
      if (!choice) return;
      form.set(reading.option, choice);
    }
  }

  const files = (grace.files = {
    /** Replace the work, undoably, and show it: with the `run` that answers it, or with a new solve. */
    adopt({ problem, solve, run }) {
      grace.problem.replace(problem);
      grace.show("explore");
      if (run) grace.set("run", { data: run });
      else if (solve && problem.nodes.length) grace.solve.start();
    },

    async open(chosen) {
      if (chosen.length > 1 && chosen.every((file) => file.name.endsWith(".result.json"))) return grace.cohort.add(chosen);
      if (chosen.length > 1) return grace.notify("Open one graph file at a time. Time series go on the Data page.", "error");
      const reading = chosen.length && (await read(chosen[0]));
      if (!reading) return;
      files.adopt({ ...reading, solve: true });
      if (reading.notices.length) grace.notify(reading.notices.join("\n"), "warning", `About ${chosen[0].name}`);
    },

    pick() {
      const input = grace.element("input", { type: "file", multiple: true, onchange: () => files.open([...input.files]) });
      input.click();
    },

    async example(name) {
      const problem = await grace.ask("example", name);
      if (problem) files.adopt({ problem, solve: true });
    },

    clear() {
      files.adopt({ problem: { nodes: [] } });
      grace.editor("explore").use("node");
    },

    async recover() {
      const when = (at) => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const choices = (await grace.keptRecords(grace.problem.store)).map(({ key, title, nodes, at }) => [
        key,
        `${title || "Untitled"} · ${grace.counted(nodes, "node")} · ${when(at)}`,
      ]);
      if (!choices.length) return grace.notify("Nothing has been edited in this browser yet.");
      const key = await grace.dialog("Earlier work", [], Object.fromEntries(choices));
      if (key) files.adopt({ problem: await grace.keptProblem(key), solve: true });
    },

    save: (problem) => grace.download(`${fileName(problem)}.json`, JSON.stringify(problem)),
    saveProblem: () => files.save(grace.problem.get()),
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-files]");
    if (button && grace.problem.get()) files[button.dataset.files](button.dataset.with);
  });

  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      const ours = exploring() && event.dataTransfer.types.includes("Files") && !event.defaultPrevented;
      document.body.classList.toggle("dropping", ours && type === "dragover");
      if (!ours) return;
      event.preventDefault();
      if (type === "drop") files.open([...event.dataTransfer.files]);
    });
  }

  (window.dash_clientside ??= {}).files = {
    /** The page opens on the work that was kept, or else on the first example, and then on its link. */
    start({ problem, most_bytes }) {
      mostBytes = most_bytes;
      Promise.all([grace.keep(grace.problem.store), grace.firstLink()]).then(([kept, openLink]) => {
        grace.problem.replace(kept ?? problem);
        openLink();
      });
    },
    incoming: (work) => files.adopt(work),
  };
})();
