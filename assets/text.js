/* An editor's Text view. The server reads and writes the arrows; this applies them as the user types.

   A spell of typing is one undo step, and every reading of the text is applied to the problem as it stood
   before that spell. So a name that is half typed, or a line cut in order to be pasted, loses nothing. */
(() => {
  const grace = (window.grace ??= {});
  const PAUSE_MS = 250;

  const edgesOf = ({ nodes, directed, bidirected }) => ({ nodes, directed, bidirected });
  const sameEdges = (first, second) => ["nodes", "directed", "bidirected"].every((key) => first[key] === second?.[key]);
  const attached = ({ weights, known, priors, marks = [] }) =>
    [weights.directed, weights.bidirected, known.present, known.absent, priors, marks].flat().length;

  /** The problem with the nodes and edges of a reading, and all else that still has its nodes. */
  function applied(before, reading) {
    const { edits, read } = grace;
    const kinds = ["directed", "bidirected"];
    const dropped = (kind) => (now) => {
      const kept = now[kind].filter((pair) => !read.has(reading, kind, pair));
      return edits.setEdges(kind, kept, false)(now);
    };
    return edits.all(
      edits.rename(reading.renamed),
      edits.removeNodes(reading.removed),
      (now) => reading.added.length && { nodes: [...now.nodes, ...reading.added] },
      ...kinds.flatMap((kind) => [dropped(kind), edits.setEdges(kind, reading[kind], true)]),
      ...reading.weights.map(([kind, weight, pairs]) => edits.setWeight(kind, pairs, weight)),
      (now) => reading.positions.length && edits.move(reading.positions)(now),
    )(before);
  }

  grace.ArrowText = class {
    /** The problem that the text stands for, and the one from before this spell of typing. */
    #shown = null;
    #before = null;
    #renamed = [];
    #timer = null;
    #requests = 0;

    constructor(editor) {
      this.editor = editor;
      this.area = editor.part("source");
      this.area.addEventListener("input", () => {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => this.#settle(), PAUSE_MS);
      });
      this.area.addEventListener("blur", () => this.#settle());
      this.area.addEventListener("keydown", (event) => event.key === "Enter" && this.#settle());
    }

    #settle() {
      if (!this.#timer) return;
      clearTimeout(this.#timer);
      this.#timer = null;
      this.editor.model.settled = this.#read();
    }

    #say(text, state = "") {
      Object.assign(this.editor.part("verdict"), { textContent: text }).dataset.state = state;
      this.area.ariaInvalid = state === "error";
    }

    async draw() {
      const { view, problem } = this.editor;
      if (this.applying) return;
      if (sameEdges(problem, this.#shown)) {
        // Positions given to new nodes belong to this spell of typing. Any other edit ends it.
        const others = ["weights", "known", "priors", "rates", "marks", "interval", "title", "notes"];
        if (view !== "text" || others.some((key) => problem[key] !== this.#shown[key])) this.#before = null;
        return void (this.#shown = problem);
      }
      this.#before = null;
      if (view !== "text") return;
      this.#shown = problem;
      const request = ++this.#requests;
      this.area.readOnly = true;
      const text = await grace.ask("text", edgesOf(problem));
      if (request !== this.#requests) return;
      if (text === undefined) return void (this.#shown = null);
      Object.assign(this.area, { value: text, readOnly: false });
      this.#say("");
    }

    async #read() {
      const { model, options } = this.editor;
      const request = ++this.#requests;
      const shown = this.#shown;
      const renamed = this.#before ? this.#renamed : [];
      const body = { text: this.area.value, renamed, ...edgesOf(this.#before ?? shown), ...options };
      const refuse = (message) =>
        request === this.#requests && this.#say(`${message} The graph is unchanged.`, "error");
      const reading = await grace.ask("read-text", body, refuse);
      if (!reading || request !== this.#requests || !sameEdges(model.get(), shown)) return;

      const before = this.#before ?? model.get();
      const after = applied(before, reading);
      const last = model.get();
      this.applying = true;
      model.edit(() => after, { undoable: !this.#before });
      this.applying = false;
      this.#shown = model.get();
      this.#renamed = reading.renamed;
      if (this.#shown !== last) this.#before = before;

      const lost = attached(before) - attached(applied(before, { ...reading, weights: [] }));
      const notes = [
        ...reading.renamed.map(([from, to]) => `${from} is now ${to}.`),
        ...(lost
          ? [
              `Removing ${reading.removed.join(", ")} also removed ${lost} of the weights, known edges, priors and marks. Undo brings them back.`,
            ]
          : []),
        ...reading.notices,
      ];
      this.#say(notes.join(" "), lost || reading.notices.length ? "warning" : "");
    }
  };
})();
