/* An editor's legend of components, and its search for a node. Both choose nodes. */
(() => {
  const grace = (window.grace ??= {});
  const element = (...parts) => grace.element(...parts);
  const SEARCH_FROM = 13;
  const PERIOD = "the greatest common divisor of the lengths of their cycles.";

  grace.Legend = class {
    constructor(editor) {
      this.editor = editor;
      this.names = element("datalist", { id: `${editor.name}-names` });
      this.search = element("input.field.field-search", {
        type: "search",
        placeholder: "Find node",
        ariaLabel: "Find a node",
        onchange: () => this.#find(),
      });
      this.search.setAttribute("list", this.names.id);
      this.entries = element("div.legend-entries");
      editor.part("legend").replaceChildren(this.entries, this.search, this.names);
    }

    #find() {
      const typed = this.search.value.trim();
      const { nodes } = this.editor.problem;
      const found = nodes.includes(typed)
        ? typed
        : nodes.find((node) => node.toLowerCase().includes(typed.toLowerCase()));
      if (typed && !found) grace.notify(`No node is named “${typed}”.`);
      this.editor.choose({ nodes: typed && found ? [found] : [] });
    }

    #entry({ nodes, color, label, period, number }) {
      const { editor } = this;
      const swatch = element("span.swatch", {}, number ?? "");
      swatch.style.background = color;
      const about = period
        ? `These nodes all reach each other, with period ${period}: ${PERIOD}`
        : "No cycle passes through these nodes.";
      const entry = element(
        "button.legend-entry",
        { title: `${grace.counted(nodes.length, "node")}: ${nodes.slice(0, 40).join(", ")}\n${about}` },
        swatch,
        label || false,
      );
      entry.nodes = nodes;
      entry.onclick = () => editor.choose({ nodes: entry.ariaPressed === "true" ? [] : nodes });
      return entry;
    }

    draw() {
      const { structure, problem, nodes } = this.editor;
      if (this.drawn !== structure) {
        this.drawn = structure;
        const entries = structure.components.map((component) => this.#entry(component));
        this.entries.replaceChildren(element("span.hint", {}, entries.length > 0 && "Components"), ...entries);
        this.search.hidden = problem.nodes.length < SEARCH_FROM;
        this.names.replaceChildren(...problem.nodes.map((node) => new Option(node)));
      }
      const chosen = new Set(nodes);
      for (const entry of this.entries.querySelectorAll("button")) {
        entry.ariaPressed = entry.nodes.length === chosen.size && entry.nodes.every((node) => chosen.has(node));
      }
      if (nodes.length !== 1 && document.activeElement !== this.search) this.search.value = "";
    }
  };
})();
