/* What is known beside the measured graph: known edges and priors as chips, the rates and the interval. */
(() => {
  const grace = (window.grace ??= {});
  const element = (...parts) => grace.element(...parts);
  const MOST_CHIPS = 8;

  grace.Knowledge = class {
    constructor(editor) {
      this.editor = editor;
      const { model, options } = editor;
      const rate = (label, range) =>
        grace.numberField({
          label,
          min: 1,
          max: options.limits.rate,
          whole: true,
          apply: (value) => model.edit(({ rates }) => ({ rates: range(value, rates) })),
        });
      this.low = rate("The lowest rate", (low, [, high]) => [low, Math.max(low, high)]);
      this.high = rate("The highest rate", (high, [low]) => [Math.min(low, high), high]);
      this.interval = grace.numberField({
        label: "The sampling interval",
        min: 1e-9,
        max: 1e12,
        optional: true,
        placeholder: "–",
        apply: (interval) => model.edit(() => ({ interval })),
      });
      const rates = "The rate u: how many steps of the true system may pass between two samples";
      const interval = "Optional. With it, each rate is also shown as the length of one true step.";
      editor
        .part("timing")
        .replaceChildren(
          element("span.labelled", { title: rates }, "Steps between samples (rate)", this.low, "to", this.high),
          element("label.labelled", { title: interval }, "Sampled every", this.interval, "s"),
        );
    }

    #chip(state, text, title, pairs, edit) {
      const { editor } = this;
      const choose = () =>
        editor.choose({
          pairs: pairs.map((pair) => ["directed", ...pair]),
          by: state === "prior" ? "priors" : "known",
        });
      const remove = () => editor.model.edit(edit(pairs, null));
      return element(
        `span.chip.chip-${state}`,
        {},
        element("button", { title, onclick: choose }, text),
        element("button", { ariaLabel: `Remove ${text}`, onclick: remove }, "×"),
      );
    }

    /** A chip for each row, or one for them all when they are many. */
    #chips(state, rows, edit, { one, many, title }) {
      const pairs = rows.map((row) => row.slice(0, 2));
      if (rows.length > MOST_CHIPS) return [this.#chip(state, many, title, pairs, edit)];
      return rows.map((row, at) => this.#chip(state, one(row), title, [pairs[at]], edit));
    }

    draw() {
      const { problem } = this.editor;
      const { known, priors, nodes } = problem;
      this.low.show(problem.rates[0]);
      this.high.show(problem.rates[1]);
      this.interval.show(problem.interval);
      if (this.drawn?.known === known && this.drawn.priors === priors && this.drawn.nodes === nodes) return;
      this.drawn = problem;

      const { setKnown, setPrior } = grace.edits;
      const loops = known.present.filter(([source, target]) => source === target);
      const allLoop = nodes.length > 1 && loops.length === nodes.length;
      const present = allLoop ? known.present.filter(([source, target]) => source !== target) : known.present;
      const edges = (state, sign, rows) =>
        this.#chips(state, rows, setKnown, {
          one: ([source, target]) => `${sign} ${source} → ${target}`,
          many: `${sign} ${rows.length.toLocaleString("en")} ${state}`,
          title: `Known to be ${state} at the true timescale`,
        });
      const chips = [
        ...(allLoop ? [this.#chip("present", "+ every node drives itself", "Known self-loops", loops, setKnown)] : []),
        ...edges("present", "+", present),
        ...edges("absent", "−", known.absent),
        ...this.#chips("prior", priors, setPrior, {
          one: ([source, target, value]) => `${source} → ${target} prior ${Number(value.toPrecision(3))}`,
          many: grace.counted(priors.length, "prior"),
          title: "A soft belief. The Matrix shows every prior.",
        }),
      ];
      this.editor.part("chips").replaceChildren(...(chips.length ? chips : [element("span.hint", {}, "none")]));
      this.editor.part("loops").hidden = allLoop;
    }
  };
})();
