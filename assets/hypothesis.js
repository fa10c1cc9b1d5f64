/* The Hypothesis tab's graph. It always has the problem's nodes, where the problem has them. Edges at nodes
   that the problem lacks are set aside, and come back if the nodes do. */
(() => {
  const grace = (window.grace ??= {});
  const STORE = "hypothesis-document";
  const model = () => grace.model(STORE);
  const same = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);

  function onNodes({ directed = [], aside = [] }) {
    const { nodes, positions } = grace.problem.get();
    const names = new Set(nodes);
    const fits = (pair) => pair.every((name) => names.has(name));
    const edges = [...directed, ...aside];
    return { nodes, positions, directed: edges.filter(fits), aside: edges.filter((pair) => !fits(pair)) };
  }

  function follow(problem, previous, replaced) {
    const { nodes } = problem;
    if (!replaced && previous?.nodes.length === nodes.length) {
      const renamed = previous.nodes.map((name, at) => [name, nodes[at]]).filter(([old, name]) => old !== name);
      if (renamed.every(([old]) => !nodes.includes(old))) model().edit(grace.edits.rename(renamed), { undoable: false });
    }
    if (!same(nodes, model().get().nodes)) model().replace(onNodes(model().get()), { fresh: true });
    else if (problem.positions !== previous?.positions) model().edit(() => ({ positions: problem.positions }), { undoable: false });
  }

  const draw = (directed) => model().replace(onNodes({ directed }));

  const actions = {
    clear: () => draw([]),

    async open() {
      const [file] = await grace.pickFiles(false);
      const reading = file && (await grace.readFile(file));
      if (!reading) return;
      const { nodes, directed, bidirected } = reading.problem;
      const refuse = (message) => grace.notify(message, "error", `${file.name} was not opened`);
      const question = { onto: grace.problem.get().nodes, graph: { nodes, directed, bidirected } };
      const edges = await grace.ask("hypothesis", question, refuse);
      if (!edges) return;
      draw(edges);
      if (reading.notices.length) grace.notify(reading.notices.join("\n"), "warning", `About ${file.name}`);
    },
  };

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-hypothesis]");
    if (button && model().get()) actions[button.dataset.hypothesis]();
    const bar = target.closest("#hypothesis-costs [data-rate]");
    if (bar) grace.set("hypothesis-rate", { data: Number(bar.dataset.rate) });
  });

  let started;
  async function start() {
    model().replace(onNodes((await grace.keep(STORE)) ?? {}));
    grace.problem.subscribe(follow);
  }

  (window.dash_clientside ??= {}).hypothesis = {
    start(screen) {
      if (screen && grace.problem.get()) started ??= start();
    },
    draw: (directed) => void (directed && draw(directed)),
  };
})();
