/* A problem being edited, with its undo history. Documents are never changed in place: an edit shares
   every part that it leaves alone, so history is cheap and `===` tells what changed. */
(() => {
  const grace = (window.grace ??= {});
  const HISTORY = 200;
  const models = new Map();

  const complete = (problem) => ({
    format: "grace-dash/1",
    nodes: [],
    directed: [],
    bidirected: [],
    priors: [],
    rates: [1, 20],
    positions: {},
    ...problem,
    weights: { present: 1, absent: 1, directed: [], bidirected: [], ...problem.weights },
    known: { present: [], absent: [], ...problem.known },
  });

  class Model {
    #problem = null;
    #past = [];
    #future = [];
    #listeners = [];
    /** Await it to be sure that what the user has just typed is in the document. */
    settled = null;

    constructor(store) {
      this.store = store;
    }

    get() {
      return this.#problem;
    }

    /** Call `listener(problem, previous, replaced)` after every change. */
    subscribe(listener) {
      this.#listeners.push(listener);
    }

    /** Apply `change(problem)`, which returns the keys to replace. `undoable: false` joins the last step. */
    edit(change, { undoable = true } = {}) {
      const changed = change(this.#problem);
      if (!changed || Object.keys(changed).every((key) => changed[key] === this.#problem[key])) return;
      if (undoable) this.#remember(false);
      this.#show({ ...this.#problem, ...changed }, false);
    }

    /** `fresh: true` forgets the history. */
    replace(problem, { fresh = false } = {}) {
      if (fresh) [this.#past, this.#future] = [[], []];
      else if (this.#problem) this.#remember(true);
      this.#show(complete(problem), true);
    }

    undo() {
      this.#travel(this.#past, this.#future);
    }

    redo() {
      this.#travel(this.#future, this.#past);
    }

    get canUndo() {
      return this.#past.length > 0;
    }

    get canRedo() {
      return this.#future.length > 0;
    }

    #remember(replaced) {
      this.#past = [...this.#past.slice(1 - HISTORY), { problem: this.#problem, replaced }];
      this.#future = [];
    }

    #travel(from, to) {
      if (!from.length) return;
      const { problem, replaced } = from.pop();
      to.push({ problem: this.#problem, replaced });
      this.#show(problem, replaced);
    }

    #show(problem, replaced) {
      const previous = this.#problem;
      this.#problem = problem;
      grace.set(this.store, { data: problem });
      for (const listener of this.#listeners) listener(problem, previous, replaced);
    }
  }

  /** The model behind a store. */
  grace.model = (store) => models.get(store) ?? models.set(store, new Model(store)).get(store);
  grace.problem = grace.model("problem");
})();
