/* The menu that chooses which part of the graph the Members tab draws. */
(() => {
  const grace = (window.grace ??= {});
  const entry = (nodes, label) => new Option(label, JSON.stringify([...nodes].sort()));
  const group = (label, entries) => (entries.length ? [grace.element("optgroup", { label }, ...entries)] : []);

  grace.MemberFocus = class {
    /** With no node chosen, a large graph is drawn whole, and not close up where its members differ. */
    whole = false;
    field = grace.element("select.field", { id: "member-focus", ariaLabel: "Focus", onchange: () => this.#pick() });
    #summary;

    #pick() {
      const nodes = JSON.parse(this.field.value);
      if (!nodes.length) this.whole = this.#summary.large && this.field.selectedIndex === 1;
      grace.results.focus(nodes);
      grace.results.refresh();
    }

    /** List the result's components and nodes, and show which are `chosen`. */
    offer(summary, chosen) {
      const { field } = this;
      const { components = [], large = false } = summary;
      if (this.#summary !== summary) {
        this.#summary = summary;
        field.replaceChildren(
          ...(large ? [entry([], "A close-up")] : []),
          entry([], "Whole graph"),
          ...group("Around a component", components.map(({ nodes, label }) => entry(nodes, label))),
          ...group("Around a node", grace.problem.get().nodes.map((node) => entry([node], node))),
        );
      }
      const wanted = entry(chosen, `${chosen.length} nodes`);
      if (chosen.length) field.value = wanted.value;
      else field.selectedIndex = Number(large && this.whole);
      if (field.selectedIndex < 0) field.add(Object.assign(wanted, { selected: true }));
    }
  };
})();
