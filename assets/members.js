/* The Members tab: paging, marks, and the answer to a click on an edge. The server draws each member. */
(() => {
  const grace = (window.grace ??= {});
  const element = (id) => document.getElementById(id);
  const number = (value) => value.toLocaleString("en");
  /* `pinned` holds the edges of a graph that the user chose, which is followed when the list changes. */
  let wish = { place: 0, pinned: null, rate: null, clicked: null };
  let shown = { count: 0 };
  let controls;

  function want(change) {
    wish = { ...wish, ...change };
    grace.results.refresh();
  }

  const go = (place) =>
    shown.count && want({ place: Math.min(Math.max(place, 0), shown.count - 1), pinned: null, chosen: true, clicked: null });

  const signature = (edges) => edges.map((pair) => grace.read.key("directed", pair)).sort().join("\n");

  function markOf(edges, { marks = [] } = grace.problem.get()) {
    const wanted = signature(edges);
    return marks.find((mark) => mark.edges.length === edges.length && signature(mark.edges) === wanted);
  }

  function mark(edges, change) {
    if (!shown.markable) return grace.notify("The nodes have changed. Solve again to mark a graph.", "warning");
    if (edges === shown.edges && !wish.chosen) wish = { ...wish, pinned: edges, chosen: true };
    grace.problem.edit((problem) => {
      const old = markOf(edges, problem);
      const fresh = { edges, verdict: null, note: "", ...old, ...change(old ?? {}) };
      const others = (problem.marks ?? []).filter((other) => other !== old);
      return { marks: fresh.verdict || fresh.note ? [...others, fresh] : others };
    });
  }

  const judge = (verdict) => mark(shown.edges, (old) => ({ verdict: old.verdict === verdict ? null : verdict }));

  function build() {
    const place = grace.numberField({ id: "member-number", label: "The graph's place", min: 1, max: 1e6, whole: true, apply: (typed) => go(typed - 1) });
    const count = grace.element("span", { id: "member-count" });
    const note = grace.element("input.field", {
      id: "member-note",
      placeholder: "Add a note",
      ariaLabel: "Note on this graph",
      onchange: () => mark(note.edges, () => ({ note: note.value.trim() })),
      onkeydown: ({ key }) => void (key === "Enter" && note.blur()),
    });
    const rate = grace.element("select.field", { id: "member-rate", ariaLabel: "Rate", onchange: () => want({ rate: Number(rate.value) }) });
    const filters = grace.memberFilters(() => want({ place: 0, pinned: null, chosen: false }));
    const focus = new grace.MemberFocus();
    element("member-place").append(place, count);
    element("member-controls").append(note, rate, focus.field, filters.toggle);
    element("member-filters").append(...filters.fields);
    return { place, count, note, rate, filters, focus };
  }

  async function load(state, summary) {
    controls ??= build();
    controls.filters.offer(summary);
    controls.focus.offer(summary, state.focus);
    const asked = wish;
    const { key, focus, theme } = state;
    const { strip_key = null, digests = {} } = shown;
    const question = { ...asked, key, focus, theme, whole: controls.focus.whole, filters: controls.filters.values(), strip_key, digests };
    const reply = await grace.ask("member", question);
    if (reply?.forgotten) return grace.results.forget();
    if (!reply) return;
    shown = reply;
    if (wish === asked && reply.count) wish = { ...wish, place: reply.place, pinned: wish.chosen ? reply.edges : null };
    Object.assign(state, { member: reply.row ?? 0, rate: reply.rate ?? null });
    draw(reply, summary);
  }

  function draw({ count, place, edges, advice, ...member }, summary) {
    const filtered = !count && summary.rates?.length > 0;
    Object.assign(element("members").dataset, { state: count ? "shown" : filtered ? "filtered" : "empty", row: member.row });
    const clear = grace.element("button.link", { onclick: controls.filters.clear }, "Clear the filters");
    element("member-empty").replaceChildren(...(count ? [] : [advice]), ...(filtered ? [clear] : []));
    controls.place.show(count ? place + 1 : "");
    controls.count.textContent = `of ${number(count)}`;
    element("member-previous").ariaDisabled = !count || place === 0;
    element("member-next").ariaDisabled = !count || place === count - 1;
    if (!count) return;
    for (const [name, view] of Object.entries(member.views)) grace.drawings.show(view, name);
    controls.rate.replaceChildren(...member.rates.map(([rate, label]) => new Option(label, rate, false, rate === member.rate)));
    controls.rate.disabled = member.rates.length < 2;
    const { verdict, note = "" } = markOf(edges) ?? {};
    for (const name of ["starred", "rejected"]) element(`member-${name}`).ariaPressed = verdict === name;
    if (document.activeElement !== controls.note || !controls.note.edges) Object.assign(controls.note, { value: note, edges });
    member.keys.forEach((used, at) => (element("member-keys").children[at + 2].hidden = !used));
    element("member-remark").replaceChildren(grace.element("span", {}, member.remark), ...choices(member.choice));
    if (member.strip) element("member-strip").replaceChildren(...member.strip.map(thumbnail));
    for (const button of element("member-strip").children) button.ariaCurrent = button.place === place ? "true" : null;
  }

  function choices(choice) {
    const button = (words, state) => {
      const onclick = () => {
        wish = { ...wish, clicked: null, pinned: shown.edges, chosen: true, place: 0 };
        grace.problem.edit(grace.edits.setKnown([choice.pair], state));
      };
      return grace.element("button.answer", { onclick }, words, Boolean(state) && grace.element("small", {}, number(choice[state])));
    };
    if (!choice) return [];
    return "present" in choice ? [button("Require", "present"), button("Rule out", "absent")] : [button("Reopen", null)];
  }

  function thumbnail({ place, number: listed, image, verdict, note }) {
    const signs = `${{ starred: " ★", rejected: " ✕" }[verdict] ?? ""}${note ? " ✎" : ""}`;
    const title = [`Graph ${number(listed)}`, verdict, note].filter(Boolean).join(" · ");
    return grace.element(
      `button.member-thumbnail${verdict ? `.${verdict}` : ""}`,
      { place, title, ariaLabel: title, onclick: () => go(place) },
      grace.element("img", { src: image, alt: "" }),
      grace.element("span", {}, number(listed) + signs),
    );
  }

  document.addEventListener("click", ({ target }) => {
    const action = target.closest("[data-member]")?.dataset.member;
    if (action === "previous" || action === "next") go(wish.place + (action === "next" ? 1 : -1));
    else if (action && shown.count) judge(action);
  });

  document.addEventListener("keydown", (event) => {
    const taken = event.defaultPrevented || grace.typing(event) || event.target.closest("input, [role=tab], [role=slider], [role=grid], .ag-root");
    if (taken || event.altKey || event.ctrlKey || event.metaKey || !element("members")?.checkVisibility()) return;
    const place = { ArrowLeft: wish.place - 1, ArrowRight: wish.place + 1, Home: 0, End: Infinity }[event.key];
    if (place !== undefined) go(place);
    else if (event.key === "Escape" && wish.clicked) want({ clicked: null });
  });

  grace.drawings.onClick((name, { edge }) => {
    if (!name.startsWith("member-") || !(edge || wish.clicked)) return;
    want({ clicked: edge ? { edge, causal: name.includes("causal") } : null, pinned: shown.edges, chosen: true });
  });

  grace.members = {
    load,
    /** Another run is on screen. A chosen graph is looked for in it; failing that, the first is shown. */
    restart: () => (wish = { ...wish, place: 0, clicked: null }),
  };
})();
