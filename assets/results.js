/* The result on screen (ui/screen.py). It keeps the server told of the problem and the run, one request at a
   time, and draws the head of the results pane. */
(() => {
  const grace = (window.grace ??= {});
  const QUESTION = ["nodes", "directed", "bidirected", "weights", "priors", "rates"];
  const element = (id) => document.getElementById(id);
  const state = { tab: "members", key: null, member: 0, rate: null, focus: [], theme: "light" };
  let run = null;
  let sent = {}; // the problem and the run that the key stands for, and the key before it
  let summary = {};
  let narrowing = false; // known edges were just edited
  let blamed = null; // the known edges and the run whose conflict was last asked for
  let asking = null;
  let due = false;

  /** Bring the screen up to date. Calls that come during a request are served by one more. */
  function refresh() {
    due = true;
    asking ??= (async () => {
      await null;
      while (due && grace.problem.get() && element("results")) {
        due = false;
        element("results").ariaBusy = "true";
        if (!(await tell())) continue;
        await grace.members.load(state, summary);
        if (JSON.stringify(state) !== JSON.stringify(grace.get("screen"))) publish();
      }
      element("results")?.removeAttribute("aria-busy");
    })().finally(() => (asking = null));
    return asking;
  }

  /* Other tabs read the store. Browsing members leaves it alone, since each change costs a turn of Dash. */
  function publish() {
    if (state.tab !== "members" || grace.get("screen")?.tab !== "members") grace.set("screen", { data: { ...state } });
  }

  function forget() {
    [state.key, sent] = [null, {}];
    refresh();
  }

  /** Send what has changed. False if the server gave no key. */
  async function tell() {
    const now = { problem: grace.problem.get(), run };
    if (state.key && now.problem === sent.problem && now.run === sent.run) return true;
    const names = Object.keys({ ...sent.problem, ...now.problem });
    const changed = Object.fromEntries(
      names.filter((name) => now.problem[name] !== sent.problem?.[name]).map((name) => [name, now.problem[name] ?? null]),
    );
    const reply = await grace.ask("screen", { base: state.key, spent: sent.spent ?? null, changed, run }, () => {});
    if (reply?.forgotten) forget();
    if (!reply?.key) return false;
    if (now.run?.id !== sent.run?.id) grace.members.restart();
    sent = { ...now, spent: state.key };
    [state.key, summary] = [reply.key, reply];
    if (now.problem !== grace.problem.get()) return true;
    if (narrowing && reply.settings) grace.solve.start(reply.settings);
    narrowing = false;
    drawHead(reply);
    return true;
  }

  function drawHead({ key, headline = "Causal graphs", caveats = "", notices = "", status = "", badge = "", stale, conflicted }) {
    Object.assign(element("results").dataset, { status, stale: Boolean(stale), run: sent.run?.id ?? "" });
    element("results-headline").textContent = headline;
    element("results-status").textContent = badge;
    element("results-caveats").textContent = caveats;
    element("results-notices").textContent = notices && `From the estimate: ${notices}`;
    const asked = conflicted && [sent.problem.known, sent.run.id];
    if (asked && asked.every((part, at) => part === blamed?.[at])) return;
    blamed = asked;
    element("results-conflict").replaceChildren();
    if (asked) grace.ask("conflict", { key }, () => {}).then((found) => blamed === asked && drawConflict(found));
  }

  function drawConflict({ sentence, edges } = {}) {
    if (!sentence) return;
    const reopen = (pair) =>
      grace.element(
        "button.link",
        { onclick: () => grace.problem.edit(grace.edits.setKnown([pair], null)) },
        `Reopen ${pair.join(" → ")}`,
      );
    element("results-conflict").replaceChildren(grace.element("span", {}, sentence), ...edges.map(reopen));
  }

  grace.problem.subscribe((now, before, replaced) => {
    const edited = before && QUESTION.some((name) => now[name] !== before[name]);
    if (edited && summary.status) element("results").dataset.stale = true;
    if (before && !replaced && !edited && now.known !== before.known) narrowing = true;
    refresh();
  });

  document.addEventListener("click", ({ target }) => target.closest("#results-stale") && grace.solve.start());

  grace.drawings.onClick((_, { node }) => {
    if (node !== undefined) grace.results.focus(state.focus.length === 1 && state.focus[0] === node ? [] : [node]);
  });

  grace.results = {
    refresh,
    forget,
    /** Choose nodes here and in the editor. */
    focus: (nodes) =>
      grace.editor("explore").choose({ nodes: nodes.filter((node) => grace.problem.get().nodes.includes(node)) }),
    /** `grace.ask`, with the data for `screen_of` under "screen". */
    async ask(name, question = {}) {
      await refresh();
      return grace.ask(name, { ...question, screen: state });
    },
  };

  (window.dash_clientside ??= {}).results = {
    /** The content of each further tab's panel: a tab gets its own when it is first shown, and keeps it. */
    mount: (shown, tabs) =>
      Object.entries(tabs).map(([tab, content]) =>
        tab === shown && !grace.get(`${tab}-panel`, "children") ? content : dash_clientside.no_update,
      ),

    follow(tab, latest, focus, theme, forgotten) {
      if (JSON.stringify(latest ?? null) !== JSON.stringify(run)) run = latest ?? null;
      Object.assign(state, { tab, focus: focus ?? [], theme: theme ?? "light" });
      if (forgotten && forgotten === state.key) forget();
      else refresh();
    },
  };
})();
