/* The rows under an editor that show and change whatever is chosen: nothing, nodes, or pairs. */
(() => {
  const grace = (window.grace ??= {});
  const element = (...parts) => grace.element(...parts);
  const labelled = (text, title, ...controls) => element("label.labelled", { title }, text, ...controls);
  const RELIABILITY = "The cost of contradicting the measurement here. 0 means not measured.";
  const MIXED = "mixed";

  function select(label, options, onchange) {
    const choices = options.map(([value, text]) => new Option(text, value));
    return element("select.field", { ariaLabel: label, onchange }, ...choices);
  }

  grace.Inspector = class {
    constructor(editor) {
      this.editor = editor;
      this.groups = { nodes: this.#nodeControls(), ...this.#measuredControls() };
      editor.part("inspector").replaceChildren(...Object.values(this.groups));
    }

    #nodeControls() {
      const { editor } = this;
      const name = (this.name = element("input.field.field-name", {
        ariaLabel: "Name of the node",
        maxLength: editor.options.limits.name,
        onchange: () => editor.rename(name.defaultValue, name.value),
        onkeydown: ({ key }) => void (key === "Enter" && name.blur()),
      }));
      this.summary = element("span.hint.clipped");
      return element("div.inspector-group", {}, element("div", {}, name, this.summary));
    }

    #measuredControls() {
      const { editor } = this;
      const { model, options } = editor;
      const most = options.limits.weight;
      const weightField = (label, apply) => grace.numberField({ label, min: 0, max: most, apply });
      const setDefault = (name) => (value) => model.edit(({ weights }) => ({ weights: { ...weights, [name]: value } }));
      const setWeight = (value) => editor.editPairs((kind, pairs) => grace.edits.setWeight(kind, pairs, value));
      const causal = (edit, value) => model.edit(edit(editor.pairsOf("directed"), value));

      this.present = weightField("The reliability of edges", setDefault("present"));
      this.absent = weightField("The reliability of absences", setDefault("absent"));
      this.exceptions = element("span.hint.clipped");
      this.weight = weightField("Reliability", setWeight);
      this.slider = element("input.slider", {
        type: "range",
        step: 0.5,
        ariaLabel: "Reliability slider",
        oninput: () => (this.weight.value = this.slider.value),
        onchange: () => setWeight(this.slider.valueAsNumber),
      });
      this.measured = element("input", {
        type: "checkbox",
        onchange: () => editor.editPairs((kind, pairs) => grace.edits.setEdges(kind, pairs, this.measured.checked)),
      });
      const states = [
        ["", "unknown"],
        ["present", "known present"],
        ["absent", "known absent"],
        [MIXED, MIXED],
      ];
      this.known = select("Known causal edge", states, () => causal(grace.edits.setKnown, this.known.value || null));
      this.known.lastChild.hidden = true;
      this.prior = grace.numberField({
        label: "Prior",
        min: -most,
        max: most,
        optional: true,
        apply: (value) => causal(grace.edits.setPrior, value),
      });

      const pick = () => {
        const pair = [this.kind.value, this.source.value, this.target.value];
        if (pair[0] === "bidirected" && pair[1] === pair[2]) {
          grace.notify("A bidirected edge joins two different nodes.");
          this.draw();
        } else editor.choose({ pairs: [pair] });
      };
      this.source = select("From", [], pick);
      this.kind = select(
        "Kind of edge",
        [
          ["directed", "→"],
          ["bidirected", "↔"],
        ],
        pick,
      );
      this.target = select("To", [], pick);
      this.picker = element("span.picker", {}, this.source, this.kind, this.target);
      this.count = element("strong");
      const prior = "A soft belief. Positive: paid if the causal graph lacks this edge. Negative: paid if it has it.";
      this.causal = element(
        "div",
        {},
        labelled("In the true graph", "A hard fact about the causal graph", this.known),
        labelled("Prior", prior, this.prior),
      );
      const pickAny = element(
        "button.link",
        {
          onclick: () => editor.choose({ pairs: [["directed", editor.problem.nodes[0], editor.problem.nodes.at(-1)]] }),
        },
        "pick any pair",
      );
      this.invitation = element("div.hint", {}, element("span", {}, "Click an edge to weigh it, or ", pickAny, "."));
      return {
        nothing: element(
          "div.inspector-group",
          {},
          element(
            "div",
            {},
            labelled("Reliability of edges", RELIABILITY, this.present),
            labelled("of absences", RELIABILITY, this.absent),
            this.exceptions,
          ),
          this.invitation,
        ),
        pairs: element(
          "div.inspector-group",
          {},
          element(
            "div",
            {},
            this.picker,
            this.count,
            element("label.labelled", { title: "Whether the measured graph has this edge" }, this.measured, "Measured"),
            labelled("Reliability", RELIABILITY, this.weight),
            this.slider,
          ),
          this.causal,
        ),
      };
    }

    draw() {
      const { pairs, nodes } = this.editor;
      const mode = pairs.length ? "pairs" : nodes.length ? "nodes" : "nothing";
      for (const [name, group] of Object.entries(this.groups)) group.hidden = name !== mode;
      ({ pairs: this.#drawPairs, nodes: this.#drawNodes, nothing: this.#drawDefaults })[mode].call(this);
    }

    #drawDefaults() {
      const { weights, nodes } = this.editor.problem;
      this.present.show(weights.present);
      this.absent.show(weights.absent);
      const listed = weights.directed.length + weights.bidirected.length;
      const all = listed > 0 && listed >= (nodes.length * (3 * nodes.length - 1)) / 2;
      for (const field of [this.present, this.absent]) field.parentElement.hidden = all;
      const some = listed ? `except at ${grace.counted(listed, "pair")}` : "";
      this.exceptions.textContent = all ? "Every edge and every absence has a reliability of its own." : some;
      this.invitation.hidden = !nodes.length;
    }

    #drawNodes() {
      const { nodes, problem } = this.editor;
      this.name.hidden = nodes.length > 1;
      if (this.name.defaultValue !== nodes[0] || document.activeElement !== this.name) {
        this.name.value = this.name.defaultValue = nodes[0];
      }
      const chosen = new Set(nodes);
      const count = (kind) =>
        problem[kind].filter(([source, target]) => chosen.has(source) || chosen.has(target)).length;
      const edges = `${count("directed")} directed and ${grace.counted(count("bidirected"), "bidirected edge")}`;
      this.summary.textContent = nodes.length > 1 ? `${nodes.length} nodes, with ${edges}` : edges;
    }

    #drawPairs() {
      const { pairs, problem } = this.editor;
      const { read } = grace;
      const shared = (rows, value) => {
        const first = value(rows[0]);
        return rows.every((row) => value(row) === first) ? first : MIXED;
      };

      this.picker.hidden = pairs.length > 1;
      this.count.hidden = pairs.length === 1;
      this.count.textContent = grace.counted(pairs.length, "pair");
      if (this.listed !== problem.nodes) {
        this.listed = problem.nodes;
        for (const list of [this.source, this.target]) {
          list.replaceChildren(...problem.nodes.map((node) => new Option(node, node)));
        }
      }
      [this.kind.value, this.source.value, this.target.value] = pairs[0];

      const measured = shared(pairs, ([kind, ...pair]) => read.has(problem, kind, pair));
      Object.assign(this.measured, { checked: measured === true, indeterminate: measured === MIXED });
      const weight = shared(pairs, ([kind, ...pair]) => read.weight(problem, kind, pair));
      this.weight.show(weight);
      this.slider.max = Math.max(20, Number(weight) || 0);
      this.slider.value = Number(weight) || 0;

      const directed = this.editor.pairsOf("directed");
      this.causal.hidden = !directed.length;
      if (!directed.length) return;
      this.known.value = shared(directed, (pair) => read.known(problem, pair)) ?? "";
      this.prior.show(shared(directed, (pair) => read.prior(problem, pair)));
    }
  };
})();
