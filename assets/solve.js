/* The solve panel. Commands go to a background callback, and its reports come back to be shown. */
(() => {
  const grace = (window.grace ??= {});
  const KEPT = `grace-run ${grace.prefix}`;
  const SILENCE = 3000;
  const element = (id) => document.getElementById(id);
  const busy = (state) => state === "queued" || state === "running";

  let settings = {};
  let followed = sessionStorage.getItem(KEPT) ?? "";
  let serial = 0;
  let ended = 0; // the last command whose final report has come
  let unanswered = null; // the command that has had no report yet
  let next = null; // a command that waits for it, to learn the id of the run
  let admitted = false;
  let watchdog;

  function show(state, title, detail = "") {
    const line = element("solve-status");
    line.dataset.state = state;
    line.title = detail;
    if (element("solve-title").textContent !== title) element("solve-title").textContent = title;
    element("solve-detail").textContent = detail;
  }

  function send(command) {
    if (unanswered) return void (next = command);
    unanswered = command;
    grace.set("solve-command", { data: { id: followed, settings, ...command, serial: ++serial } });
    watch();
  }

  /* Dash gives up silently when the server goes away. Say so, and take the run up again when it is back. */
  function watch(lost = false) {
    clearTimeout(watchdog);
    const mine = (watchdog = setTimeout(async () => {
      const reply = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
      if (mine !== watchdog) return;
      if (reply?.status === 403) show("lost", "The server asks for its token", "Reload the page. Your work is kept.");
      else if (!reply?.ok) show("lost", "The server does not answer", "Your work is kept. Trying again…");
      if (!reply?.ok || (unanswered && !lost)) return watch(!reply?.ok);
      const command = next ?? unanswered ?? { action: "follow" };
      unanswered = next = null;
      send(command);
    }, lost ? SILENCE / 3 : SILENCE));
  }

  function follow(id) {
    followed = id;
    sessionStorage.setItem(KEPT, id);
  }

  async function start({ problem, ...request } = {}) {
    if (!grace.problem.get()) return;
    show("queued", "Starting");
    await grace.problem.settled;
    send({ action: "solve", problem: problem ?? grace.problem.get(), settings: { ...settings, ...request } });
  }

  /** Show this browser's last run of the problem, or else solve it. */
  const open = () => send({ action: "open", problem: grace.problem.get() });

  function tolerate(tolerance) {
    settings = { ...settings, tolerance };
    grace.set("solve-tolerance", { value: tolerance });
  }

  /** Solve with a tolerance. Later solves keep it, until a graph with other nodes is opened. */
  function admit(tolerance) {
    admitted = true;
    tolerate(tolerance);
    grace.set("solve-exact", { checked: false });
    start({ exact: false });
  }

  function stop() {
    element("solve-title").textContent = "Stopping";
    send({ action: "stop" });
  }

  /* Marks are also kept with the run on screen, so that they come back with it. */
  function keepNotes(now, before) {
    const id = grace.get("run")?.id;
    if (!id || now.nodes !== before.nodes || (now.marks === before.marks && now.notes === before.notes)) return;
    const without = (marks = [], others = []) => marks.filter((mark) => !others.includes(mark));
    const text = now.notes === before.notes ? null : (now.notes ?? "");
    const data = { id, text, marks: without(now.marks, before.marks), cleared: without(before.marks, now.marks) };
    grace.set("solve-notes", { data });
  }

  grace.problem.subscribe((now, before, replaced) => {
    if (admitted && replaced && String(now.nodes) !== String(before.nodes)) {
      admitted = false;
      tolerate(0);
    }
    if (before) return replaced || keepNotes(now, before);
    // A request that comes with the first problem goes first.
    setTimeout(() => serial || (followed ? send({ action: "follow" }) : open()));
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("#solve")) start();
    if (target.closest("#stop")) stop();
    const id = target.closest("#solve-runs [data-run]")?.dataset.run;
    if (id) {
      const { nodes, title, marks } = grace.problem.get();
      grace.set("solve-reopen", { data: { id, work: { nodes, title, marks }, at: Date.now() } });
    }
  });

  document.addEventListener("keydown", (event) => {
    const exploring = document.documentElement.dataset.page === "explore";
    if (exploring && event.key === "Enter" && (event.ctrlKey || event.metaKey)) start();
  });

  grace.solve = { start, admit, stop };

  (window.dash_clientside ??= {}).solve = {
    requested: (request) => void start(request),

    reported(report) {
      if (report.serial !== serial || ended === serial) return;
      if (!busy(report.state)) ended = serial;
      clearTimeout(watchdog);
      watchdog = unanswered = null;
      if (report.id) follow(report.id);
      if (next) {
        const command = next;
        next = null;
        return send(command);
      }
      if (report.state === "idle" && serial === 1 && followed) return open(); // the tab's run is gone
      show(report.state, report.title, report.detail);
      for (const warning of report.warnings ?? []) grace.notify(warning, "warning");
      if (report.run && JSON.stringify(report.run) !== JSON.stringify(grace.get("run"))) {
        grace.set("run", { data: report.run });
      }
      if (busy(report.state)) watch();
    },

    /* A result that was opened, or an earlier run, takes the place of the one being followed. */
    shown(run) {
      if (!run || run.id === followed) return;
      follow(run.id);
      send({ action: "follow", id: run.id });
    },

    options(exact, limit, time_limit, tolerance) {
      settings = { exact, limit, time_limit, tolerance };
      const usual = Object.entries(grace.get("solve-defaults")).every(([name, value]) => settings[name] === value);
      return usual ? ["subtle", "gray"] : ["light", "indigo"];
    },
  };
})();
