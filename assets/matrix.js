/* An editor's Matrix view, with row = source. The grid holds no data: its cells read the problem. */
(() => {
  const grace = (window.grace ??= {});
  const brief = (number) => String(Number(number.toPrecision(number < 10 ? 2 : Math.log10(number) + 1)));
  const signed = (number) => (number > 0 ? "+" : "−") + brief(Math.abs(number));
  const NEXT = { null: "present", present: "absent", absent: null };

  const measured = (kind) => ({
    kind,
    field: "Reliability",
    advice: "Filled: measured. The number is its reliability. Click twice to switch; type to weigh.",
    cell: (problem, pair) => {
      const [present, weight] = [grace.read.has(problem, kind, pair), grace.read.weight(problem, kind, pair)];
      const plain =
        !present && weight === problem.weights.absent && problem.weights[kind].length < problem.nodes.length;
      return { text: plain ? "" : brief(weight), look: present ? kind : "" };
    },
    next: (problem, pair, pairs) => grace.edits.setEdges(kind, pairs, !grace.read.has(problem, kind, pair)),
  });

  const LAYERS = {
    directed: measured("directed"),
    bidirected: measured("bidirected"),
    known: {
      kind: "directed",
      by: "known",
      advice: "Known causal edges. Click twice for present (+), again for absent (−), again for unknown.",
      cell: (problem, pair) => {
        const state = grace.read.known(problem, pair);
        return { text: { present: "+", absent: "−" }[state] ?? "", look: state ?? "" };
      },
      next: (problem, pair, pairs) => grace.edits.setKnown(pairs, NEXT[grace.read.known(problem, pair)]),
    },
    priors: {
      kind: "directed",
      by: "priors",
      field: "Prior",
      advice: "Soft beliefs: positive for a causal edge, negative against it. Click a cell and type.",
      cell: (problem, pair) => {
        const prior = grace.read.prior(problem, pair);
        return prior ? { text: signed(prior), look: prior > 0 ? "present" : "absent" } : { text: "", look: "" };
      },
      next: () => () => null,
    },
  };

  let loading;

  /** Load AG Grid, which the page withholds until a view needs it. */
  grace.loadGrid = () =>
    (loading ??= new Promise((onload, onerror) => {
      document.head.append(
        grace.element("script", { src: document.getElementById("grid-script").src, onload, onerror }),
      );
    }));

  grace.Matrix = class {
    constructor(editor) {
      this.editor = editor;
      this.holder = editor.part("grid");
      this.show("directed");
      this.holder.addEventListener("keydown", (event) => this.#key(event), true);
      // The grid reports its clicks late, after which a quick key would already have gone to the old choice.
      this.holder.addEventListener("click", (event) => this.#click(event));
      new ResizeObserver(() => this.draw()).observe(this.holder);
    }

    show(layer) {
      this.layer = LAYERS[layer];
      this.editor.by = this.layer.by ?? "edges";
      this.editor.part("matrix-advice").textContent = this.layer.advice;
      this.draw();
    }

    async #start() {
      this.started = true;
      await grace.loadGrid();
      const id = `${this.editor.name}-grid`;
      grace.set(`${id}-holder`, { children: grace.get(`${id}-blank`) });
      this.grid = await window.dash_ag_grid.getApiAsync(id);
      this.draw();
    }

    #pair(row, column) {
      const { nodes } = this.editor.problem;
      const pair = [nodes[row], nodes[column]];
      return pair[0] && pair[1] && (row !== column || this.layer.kind === "directed") ? pair : null;
    }

    #cell(row, column) {
      const pair = this.#pair(row, column);
      if (!pair) return { text: "", look: "void" };
      const cell = this.layer.cell(this.editor.problem, pair);
      return { ...cell, chosen: this.chosen.has(grace.read.key(this.layer.kind, pair)) };
    }

    /** Choose the block between the anchor and a cell. */
    #chooseTo(row, column) {
      const span = (from, to) => Array.from({ length: Math.abs(to - from) + 1 }, (_, at) => Math.min(from, to) + at);
      const { kind } = this.layer;
      const pairs = span(this.anchor[0], row).flatMap((r) => span(this.anchor[1], column).map((c) => this.#pair(r, c)));
      const distinct = new Map(pairs.filter(Boolean).map((pair) => [grace.read.key(kind, pair), [kind, ...pair]]));
      this.editor.choose({ pairs: [...distinct.values()], by: this.layer.by });
    }

    #switch(pair) {
      const pairs = this.editor.pairsOf(this.layer.kind);
      this.editor.model.edit(this.layer.next(this.editor.problem, pair, pairs));
    }

    #click({ target, shiftKey, ctrlKey, metaKey }) {
      const { editor } = this;
      const cell = target.closest(".ag-cell");
      if (!cell) return;
      const row = Number(cell.closest("[row-index]").getAttribute("row-index"));
      const column = Number(cell.getAttribute("col-id"));
      const pair = this.#pair(row, column);
      if (Number.isNaN(column)) {
        this.anchor = [row, 0];
        return this.#chooseTo(row, editor.problem.nodes.length - 1);
      }
      if (!pair) return;
      if (shiftKey && this.anchor) return this.#chooseTo(row, column);
      this.anchor = [row, column];
      if (ctrlKey || metaKey) editor.togglePair([this.layer.kind, ...pair], this.layer.by);
      else if (this.chosen.size === 1 && this.#cell(row, column).chosen) this.#switch(pair);
      else this.#chooseTo(row, column);
    }

    #key(event) {
      const focused = () => {
        const cell = this.grid.getFocusedCell();
        return cell ? [cell.rowIndex, Number(cell.column.getColId())] : [];
      };
      if (event.key.startsWith("Arrow")) {
        // The grid moves its focus after this handler.
        return setTimeout(() => {
          if (!this.#pair(...focused())) return;
          if (!event.shiftKey || !this.anchor) this.anchor = focused();
          this.#chooseTo(...focused());
        });
      }
      const pair = this.#pair(...focused());
      const switching = event.key === " " || event.key === "Enter";
      const typing = /^[\d.+-]$/.test(event.key) && this.layer.field;
      if (!pair || event.ctrlKey || event.metaKey || !(switching || typing)) return;
      event.stopPropagation();
      if (!this.#cell(...focused()).chosen) this.#chooseTo(...(this.anchor = focused()));
      if (switching) {
        event.preventDefault();
        return this.#switch(pair);
      }
      const field = this.editor.root.querySelector(`input[aria-label=${this.layer.field}]`);
      field.addEventListener("blur", ({ relatedTarget }) => relatedTarget ?? event.target.focus(), { once: true });
      field.focus();
    }

    #lay(nodes, width, height) {
      const clamp = (value, least, most) => Math.max(least, Math.min(most, Math.floor(value)));
      const longest = Math.max(...nodes.map((node) => node.length), 1);
      const names = clamp(longest * 8 + 20, 84, 160);
      const size = clamp((width - names - 2) / nodes.length, 30, 72);
      const upright = longest * 8 + 4 > size;
      const headerHeight = upright ? clamp(longest * 8 + 12, 32, 100) : 32;
      const column = (node, at) => ({
        colId: String(at),
        headerName: node,
        headerTooltip: node,
        headerClass: upright ? "matrix-upright" : "",
        width: size,
        minWidth: size,
        valueGetter: ({ data }) => this.#cell(data.row, at).text,
        cellClassRules: {
          "matrix-chosen": ({ data }) => this.#cell(data.row, at).chosen,
          ...Object.fromEntries(
            ["directed", "bidirected", "present", "absent", "void"].map((look) => [
              `matrix-${look}`,
              ({ data }) => this.#cell(data.row, at).look === look,
            ]),
          ),
        },
      });
      const first = { colId: "name", field: "name", headerName: "from ↓ to →", pinned: "left", width: names };
      this.grid.updateGridOptions({
        headerHeight,
        rowHeight: clamp((height - headerHeight - 4) / nodes.length, 26, Math.min(size, 60)),
        columnDefs: [{ ...first, cellClass: "matrix-name" }, ...nodes.map(column)],
        rowData: nodes.map((name, row) => ({ name, row })),
      });
    }

    draw() {
      const { view, problem } = this.editor;
      if (view !== "matrix" || !this.holder.offsetParent) return;
      if (!this.grid) return void (this.started || this.#start());
      const { kind } = this.layer;
      this.chosen = new Set(this.editor.pairsOf(kind).map((pair) => grace.read.key(kind, pair)));
      const shape = [problem.nodes, this.holder.clientWidth, this.holder.clientHeight];
      if (shape.some((part, at) => part !== this.shape?.[at])) this.#lay(...(this.shape = shape));
      this.grid.refreshCells({ force: true });
    }
  };
})();
