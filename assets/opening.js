/* Opening graph files and results in Explore, by button or by drop. ui/opening.py reads them. */
(() => {
  const grace = (window.grace ??= {});
  const refuse = (message) => grace.notify(message, "error", "The file was not opened");
  const paragraph = (text) => grace.element("p", {}, text);

  /** Read the files of a form, asking the user whatever they leave in doubt. */
  async function read(form) {
    const { most_bytes: most } = grace.get("files-start");
    const large = [...form.values()].find((part) => part.size > most);
    if (large) return void refuse(`${large.name} is larger than the limit of ${most / 1e6} MB.`);
    for (;;) {
      const { nodes, known } = grace.problem.get();
      form.set("current", new Blob([JSON.stringify({ nodes, known })]));
      document.body.classList.add("opening");
      const reading = await grace.ask("open", form, refuse);
      document.body.classList.remove("opening");
      if (!reading?.question) return reading;
      const choice = await grace.dialog(form.get("file").name, [paragraph(reading.question)], reading.choices);
      if (!choice) return;
      form.set(reading.option, choice);
    }
  }

  /** A matrix holds directed edges only, so the bidirected ones may be in a second file. */
  async function completed(reading, form) {
    if (reading?.kind !== "matrix" || reading.problem.bidirected.length || form.has("bidirected")) return reading;
    const question = paragraph("This matrix gives the directed edges. Are there bidirected edges too?");
    const choices = { none: "No, open it as it is", second: "Yes, in a second matrix…" };
    const choice = await grace.dialog(form.get("file").name, [question], choices);
    if (choice !== "second") return choice && reading;
    const [second] = await grace.pickFiles(false);
    if (!second) return completed(reading, form);
    form.set("bidirected", second);
    return read(form);
  }

  grace.readFile = (file) => {
    const form = new FormData();
    form.set("file", file);
    return read(form);
  };

  grace.pickFiles = (multiple = true) =>
    new Promise((resolve) => {
      const done = () => resolve([...input.files]);
      const input = grace.element("input", { type: "file", multiple, onchange: done });
      input.addEventListener("cancel", done);
      input.click();
    });

  grace.openFiles = async (files) => {
    if (files.length > 1 && files.every(({ name }) => name.endsWith(".result.json"))) return grace.cohort.add(files);
    if (files.length > 2) return refuse("Open one graph file, or two matrices. Time series go on the Data page.");
    if (!files.length) return;
    const form = new FormData();
    form.set("file", files[0]);
    if (files.length === 2) {
      const question = paragraph(
        "Which file holds the directed edges? The other is read as a matrix of bidirected edges.",
      );
      const choice = await grace.dialog(
        "Two files",
        [question],
        files.map(({ name }, at) => [at, name]),
      );
      if (!choice) return;
      form.set("file", files[choice]);
      form.set("bidirected", files[1 - choice]);
    }
    const reading = await completed(await read(form), form);
    if (!reading) return;
    if (reading.kind === "knowledge") grace.problem.edit(() => ({ known: reading.problem.known }));
    else grace.files.adopt({ ...reading, solve: true });
    if (reading.notices.length) grace.notify(reading.notices.join("\n"), "warning", `About ${form.get("file").name}`);
  };

  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      const exploring = document.documentElement.dataset.page === "explore";
      const ours = exploring && event.dataTransfer.types.includes("Files") && !event.defaultPrevented;
      document.body.classList.toggle("dropping", ours && type === "dragover");
      if (!ours) return;
      event.preventDefault();
      if (type === "drop") grace.openFiles([...event.dataTransfer.files]);
    });
  }
})();
