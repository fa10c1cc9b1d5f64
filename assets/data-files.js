/* The Data page's files: sending them to the server, answering the reader's questions, and their list. */
(() => {
  const grace = (window.grace ??= {});
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const list = () => document.getElementById("data-files");
  let queue = Promise.resolve();

  function progress(text) {
    const count = grace.data.setup.files.length;
    const words = text || (count ? grace.counted(count, "file") : "");
    for (const line of document.querySelectorAll(".data-progress")) line.textContent = words;
  }

  /** Send one file, and give its entry for the setup. `answers` carry over to the files added with it. */
  async function send(upload, answers, refuse) {
    const limit = Number(list().dataset.limit);
    if (upload.size > limit) return refuse(`${upload.name} is larger than the limit of ${limit / 1e6} MB.`);
    const form = new FormData();
    form.append("file", upload);
    let reply = await grace.ask("series-add", form, refuse);
    while (reply?.question) {
      const { text, option, choices } = reply.question;
      if (!choices.some(([key]) => key === answers[option])) {
        const keyed = Object.fromEntries(choices);
        answers[option] = await grace.dialog(text, [grace.element("p", {}, upload.name)], keyed);
      }
      if (!answers[option]) return void forget([reply.file]);
      reply = await grace.ask("series-check", { ...reply.file, [option]: answers[option] }, refuse);
    }
    return reply?.file;
  }

  async function add(uploads) {
    const [answers, refusals, files] = [{}, [], []];
    const refuse = (message) => void refusals.push(message);
    for (const [place, upload] of uploads.sort((a, b) => byName(a.name, b.name)).entries()) {
      progress(`Reading ${place + 1} of ${grace.counted(uploads.length, "file")}…`);
      const file = await send(upload, answers, refuse);
      if (!file) continue;
      const twin = [...grace.data.setup.files, ...files].find(({ id }) => id === file.id);
      if (twin && twin.name !== file.name) refuse(`${file.name} is a copy of ${twin.name}.`);
      else if (!files.includes(twin)) files.push(file);
    }
    progress("");
    if (refusals.length) grace.notify(refusals.join("\n"), "error", `${grace.counted(refusals.length, "file")} not added`);
    if (!files.length) return;
    const { setup } = grace.data;
    if (setup.notes) clear(); // the user's own files replace the simulated one
    // The stamp has the server look again when a file that it had lost comes back.
    const stamped = files.map((file) => ({ ...file, added: Date.now() }));
    const others = grace.data.setup.files.filter(({ id }) => !files.some((file) => file.id === id));
    grace.data.update({ files: [...others, ...stamped] });
  }

  const enqueue = (uploads) => (queue = queue.then(() => add(uploads)));
  const forget = (files) => grace.ask("series-remove", files.map(({ id }) => id));

  function clear() {
    forget(grace.data.setup.files);
    grace.data.reset();
    progress("");
  }

  function remove(file) {
    forget([file]);
    grace.data.update({ files: grace.data.setup.files.filter(({ id }) => id !== file.id) });
    progress("");
  }

  async function simulate(signal) {
    const setup = await grace.ask("series-simulate", signal);
    if (setup) grace.data.reset(setup);
  }

  grace.dataFiles = {
    start() {
      const chooser = grace.element("input", { id: "data-chooser", type: "file", multiple: true, hidden: true });
      chooser.onchange = () => {
        enqueue([...chooser.files]);
        chooser.value = "";
      };
      document.body.append(chooser);
      grace.data.onClick("#data-choose, #data-add", () => chooser.click());
      grace.data.onClick("#data-try-bold, #data-try-generic", ({ id }) => simulate(id.replace("data-try-", "")));
      grace.data.onClick("#data-clear", async () => {
        const { columns, priors, notes } = grace.data.setup;
        const warning = grace.element("p", {}, "This page forgets its files and regions. Explore keeps its work.");
        const little = notes || !(columns.length || priors.length);
        if (little || (await grace.dialog("Start over?", [warning], { yes: "Start over" }))) clear();
      });
      const page = document.getElementById("page-data");
      for (const type of ["dragover", "dragleave", "drop"]) {
        page.addEventListener(type, (event) => {
          if (!event.dataTransfer.types.includes("Files")) return;
          event.preventDefault();
          page.toggleAttribute("data-dropping", type === "dragover");
          if (type === "drop") enqueue([...event.dataTransfer.files]);
        });
      }
    },
  };

  (window.dash_clientside ??= {}).dataFiles = {
    list({ files, columns } = {}) {
      if (!files) return;
      grace.dataRegions.list(columns);
      progress("");
      const { element, data } = grace;
      const rows = files.map((file) =>
        element(
          "li",
          {},
          element("span.data-name", { title: file.name }, file.name),
          element(file.fault ? "span.data-bad" : "span.hint", {}, file.fault ?? file.shape),
          element("button.link", { ariaLabel: `Remove ${file.name}`, onclick: () => remove(file) }, "×"),
        ),
      );
      list().replaceChildren(...rows, ...(data.setup.notes ? [element("li.hint", {}, data.setup.notes)] : []));
    },
  };
})();
