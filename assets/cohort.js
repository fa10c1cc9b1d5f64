/* The cohort dialog: sends result files to the server one by one, so that any number of them fits. */
(() => {
  const grace = (window.grace ??= {});
  const NAMED_FAILURES = 5;
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const tell = (text) => grace.set("cohort-progress", { children: text });
  let loading = Promise.resolve();

  function show() {
    grace.set("cohort", { opened: true });
    grace.set("cohort-loaded", { data: Math.random() });
  }

  async function load(files) {
    grace.set("cohort", { opened: true });
    if (!(await grace.ask("cohort-begin", {}))) return;
    const failures = [];
    for (const [number, file] of files.entries()) {
      if (number % 10 === 0) tell(`Reading ${number + 1} of ${files.length}…`);
      const form = new FormData();
      form.append("number", number);
      form.append("file", file);
      await grace.ask("cohort-add", form, (message) => failures.push(message));
    }
    tell("");
    show();
    if (!failures.length) return;
    const more = failures.length > NAMED_FAILURES ? [`And ${failures.length - NAMED_FAILURES} more.`] : [];
    const title = `${grace.counted(failures.length, "file")} left out`;
    grace.notify([...failures.slice(0, NAMED_FAILURES), ...more].join("\n"), "warning", title);
  }

  /** Show these result files as the cohort, in place of the one before. */
  function add(files) {
    const sorted = [...files].sort((first, second) => byName(first.name, second.name));
    if (sorted.length) loading = loading.then(() => load(sorted));
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("#cohort-open")) show();
    if (target.closest("#cohort-choose")) {
      const onchange = (event) => add(event.target.files);
      grace.element("input", { type: "file", multiple: true, accept: ".json", onchange }).click();
    }
    const row = target.closest("#cohort-subjects button");
    if (row) {
      const data = { number: row.value, name: row.firstChild.textContent, at: Date.now() };
      grace.set("cohort-chosen", { data });
    }
  });

  grace.cohort = { add };
})();
