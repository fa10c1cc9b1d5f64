/* An editor: a model, what is chosen in it, the tool in hand, and the buttons and keys that act on them.
   Its parts (canvas, matrix, text, inspector, legend) each draw one aspect of that state. */
(() => {
  const grace = (window.grace ??= {});
  const editors = new Map();
  const FIRST_NAMES = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const MOST_PAIRS = 1_000_000;
  let touched = null;

  class Editor {
    view = "canvas";
    tool = "move";
    /** Chosen nodes by name, and chosen pairs as [kind, source, target], joined by an edge or not. */
    nodes = [];
    pairs = [];
    /** What the pairs were chosen by, and so what Delete removes: "edges", "known" or "priors". */
    by = "edges";
    /** From the server: {nodes: how each is drawn, components}, in step with the model a moment after each edit. */
    structure = { nodes: new Map(), components: [] };
    #parts = [];
    #described = null;

    constructor(name, store) {
      this.name = name;
      this.model = grace.model(store);
      this.model.subscribe((problem, previous, replaced) => this.#changed(replaced));
    }

    get problem() {
      return this.model.get();
    }

    /** Take over a newly rendered root. A page may render an editor more than once. */
    mount(root) {
      this.root = root;
      this.options = JSON.parse(root.dataset.options);
      this.canvas = new grace.Canvas(this);
      this.#parts = [this.canvas, new grace.Legend(this), new grace.ArrowText(this)];
      if (!this.options.causal) {
        this.matrix = new grace.Matrix(this);
        this.#parts.push(this.matrix, new grace.Inspector(this), new grace.Knowledge(this), new grace.Title(this));
      }
      this.use(this.options.fixed_nodes ? "directed" : this.tool);
      this.show(grace.get(`${this.name}-view`, "value"));
      if (this.problem) this.#changed(true);
    }

    part(name) {
      return this.root.querySelector(`.editor-${name}`);
    }

    draw(replaced = false) {
      if (!this.problem) return;
      for (const part of this.#parts) part.draw(replaced);
      for (const [action, possible] of [
        ["undo", this.model.canUndo],
        ["redo", this.model.canRedo],
      ]) {
        const button = document.querySelector(`[data-do=${action}][data-editor="${this.name}"]`);
        if (button) button.ariaDisabled = !possible;
      }
    }

    #changed(replaced) {
      if (!this.root) return;
      const { nodes } = this.problem;
      const exists = new Set(replaced ? [] : nodes);
      this.pairs = this.pairs.filter(([, source, target]) => exists.has(source) && exists.has(target));
      this.#chooseNodes(this.nodes.filter((node) => exists.has(node)));
      this.root.toggleAttribute("data-empty", !nodes.length);
      if (replaced && (this.tool === "node" || !nodes.length)) this.use(nodes.length ? "move" : "node");
      this.draw(replaced);
      this.#describe();
    }

    /** Ask for colours and components, and for positions if there are none. One request is out at a time. */
    async #describe() {
      const { nodes, directed, bidirected } = this.problem;
      const placed = nodes.every((node) => grace.read.position(this.problem, node));
      const last = this.#described;
      if (last?.pending || (placed && last?.nodes === nodes && last.directed === directed)) return;
      const asked = (this.#described = { nodes, directed, pending: true });
      const positions = placed ? null : Object.entries(this.problem.positions);
      const answer = await grace.ask("structure", { nodes, directed, positions, bidirected: placed ? [] : bidirected });
      asked.pending = false;
      if (!answer) return;
      this.structure = { ...answer, nodes: new Map(answer.nodes) };
      if (answer.positions && this.problem.nodes === nodes) {
        this.model.edit(grace.edits.move(answer.positions), { undoable: false });
      }
      this.draw(Boolean(answer.positions) && !positions.length);
      this.#describe();
    }

    #chooseNodes(nodes) {
      const same = nodes.length === this.nodes.length && nodes.every((node, at) => node === this.nodes[at]);
      if (same) return;
      this.nodes = nodes;
      if (this.model === grace.problem) grace.set("focus", { data: nodes });
    }

    /** Chosen nodes stay chosen while the pairs that are chosen touch them. */
    choose({ nodes, pairs = [], by = "edges" }) {
      const near = new Set(this.nodes);
      const stay = pairs.length && pairs.every(([, source, target]) => near.has(source) || near.has(target));
      this.#chooseNodes(nodes ?? (stay ? this.nodes : []));
      Object.assign(this, { pairs, by });
      this.draw();
    }

    /** Choose one more pair, or one fewer. */
    togglePair(pair, by) {
      const key = ([kind, ...ends]) => kind + grace.read.key(kind, ends);
      const others = this.pairs.filter((other) => key(other) !== key(pair));
      this.choose({ pairs: others.length < this.pairs.length ? others : [...others, pair], by });
    }

    /** The chosen pairs of one kind, as [source, target]. */
    pairsOf(kind) {
      return this.pairs.filter((pair) => pair[0] === kind).map((pair) => pair.slice(1));
    }

    /** Apply `edit(kind, pairs)` to the chosen pairs of each kind, as one step. */
    editPairs(edit) {
      this.model.edit(grace.edits.all(...["directed", "bidirected"].map((kind) => edit(kind, this.pairsOf(kind)))));
    }

    use(tool) {
      this.tool = this.root.dataset.tool = tool;
      for (const button of this.root.querySelectorAll("[data-do=use]")) {
        button.ariaPressed = button.dataset.with === tool;
        if (button.dataset.with === tool) this.part("advice").textContent = button.dataset.advice;
      }
      this.canvas.takeTool();
    }

    show(view) {
      this.view = this.root.dataset.view = view;
      this.draw();
    }

    addNode(point) {
      if (this.options.fixed_nodes) return;
      const taken = new Set(this.problem.nodes);
      let name = FIRST_NAMES.find((letter) => !taken.has(letter));
      for (let number = taken.size + 1; !name || taken.has(name); number++) name = `X${number}`;
      if (taken.size < this.options.limits.nodes) this.model.edit(grace.edits.addNode(name, point));
      else grace.notify(`A graph has at most ${this.options.limits.nodes.toLocaleString("en")} nodes.`, "error");
    }

    rename(node, typed) {
      const name = typed.trim();
      if (name === node) return;
      if (!name || this.problem.nodes.includes(name)) {
        grace.notify(name ? `There is already a node named “${name}”.` : "A node needs a name.", "error");
        return this.draw();
      }
      this.model.edit(grace.edits.rename([[node, name]]));
      this.choose({ nodes: [name] });
    }

    /* Buttons name these in `data-do`, with an argument in `data-with`. */

    undo() {
      this.model.undo();
    }

    redo() {
      this.model.redo();
    }

    fit() {
      this.canvas.fit();
    }

    remove() {
      const { setKnown, setPrior, setEdges, removeNodes } = grace.edits;
      const causal = { known: setKnown, priors: setPrior }[this.by];
      if (causal) this.model.edit(causal(this.pairsOf("directed"), null));
      else if (this.pairs.length) this.editPairs((kind, pairs) => setEdges(kind, pairs, false));
      else if (!this.options.fixed_nodes) this.model.edit(removeNodes(this.nodes));
      this.choose({});
    }

    async arrange(layout) {
      const { nodes, directed, bidirected } = this.problem;
      const places = await grace.ask("layout", { nodes, directed, bidirected, layout });
      if (!places || this.problem.nodes !== nodes) return;
      this.model.edit(grace.edits.move(places));
      this.choose({});
      this.fit();
    }

    selfLoops() {
      const loops = this.problem.nodes.map((node) => [node, node]);
      this.model.edit(grace.edits.setKnown(loops, "present"));
    }

    /** Choose the pairs that "directed present", "bidirected absent" and so on describe, at the chosen nodes. */
    chooseAll(description) {
      const [kind, state] = description.split(" ");
      const { problem } = this;
      const near = new Set(this.nodes.length ? this.nodes : problem.nodes);
      if (state === "absent" && problem.nodes.length ** 2 > MOST_PAIRS) {
        return grace.notify("There are too many to choose. With nothing chosen, you can weigh all absences at once.");
      }
      const every = () =>
        problem.nodes.flatMap((source, row) =>
          problem.nodes.slice(kind === "directed" ? 0 : row + 1).map((target) => [source, target]),
        );
      const pairs = (
        state === "present" ? problem[kind] : every().filter((pair) => !grace.read.has(problem, kind, pair))
      )
        .filter(([source, target]) => near.has(source) || near.has(target))
        .map((pair) => [kind, ...pair]);
      if (pairs.length) this.choose({ pairs });
      else grace.notify("There are no such pairs.");
    }
  }

  grace.editor = (name) => editors.get(name);

  const roots = document.getElementsByClassName("editor");
  new MutationObserver(() => {
    for (const root of roots) {
      const { editor: name, store } = root.dataset;
      if (editors.get(name)?.root === root || !grace.Canvas.within(root)) continue;
      if (!editors.has(name)) editors.set(name, new Editor(name, store));
      editors.get(name).mount(root);
    }
  }).observe(document, { childList: true, subtree: true });

  const owner = (element) => editors.get(element.closest?.("[data-editor]")?.dataset.editor);

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-do]");
    if (button && owner(button)?.problem) owner(button)[button.dataset.do](button.dataset.with);
  });

  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => (touched = owner(target)), true);
  }

  document.addEventListener("keydown", (event) => {
    const showing = [touched, ...editors.values()].filter((editor) => editor?.root.offsetParent && editor.problem);
    const [editor] = showing;
    if (!editor || event.defaultPrevented || event.altKey) return;
    const key = event.key?.toLowerCase() ?? ""; // picking from a datalist gives no key
    let act;
    if (event.ctrlKey || event.metaKey) {
      if (typeof event.target.selectionStart === "number" || event.target.closest("[role=dialog]")) return;
      if (key === "z" || key === "y") act = () => (key === "y" || event.shiftKey ? editor.redo() : editor.undo());
    } else if (!grace.typing(event) && (editor === touched || event.target === document.body)) {
      const button = editor.view === "canvas" && editor.root.querySelector(`[data-key="${CSS.escape(key)}"]`);
      if (button) act = () => button.click();
      else if (key === "escape") act = () => (editor.use("move"), editor.choose({}));
      else if (editor !== touched) return;
      else if (key === "delete" || key === "backspace") act = () => editor.remove();
      else if (key === "f2" && editor.nodes.length === 1) act = () => editor.canvas.askName(editor.nodes[0]);
    }
    if (!act) return;
    event.preventDefault();
    act();
  });

  (window.dash_clientside ??= {}).editor = {
    show: (view, name) => void editors.get(name).show(view),
    replace: (problem, store) => void (problem && grace.model(store).replace(problem)),
    showLayer: (layer, name) => void editors.get(name).matrix.show(layer),
    focus(nodes, name) {
      const editor = editors.get(name);
      if (JSON.stringify(nodes) === JSON.stringify(editor.nodes)) return;
      editor.choose({ nodes: nodes.filter((node) => editor.problem.nodes.includes(node)) });
    },
    stylesheet: (theme, sheets) => sheets[theme ?? "light"],
  };
})();
