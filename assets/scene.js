/* What an editor's canvas shows: Cytoscape elements for its state.

   A small graph is drawn whole, and chosen nodes fade the rest. A large one is drawn as an overview, and
   chosen nodes give a close-up: they stay in place, and their neighbours gather round them. */
(() => {
  const grace = (window.grace ??= {});
  const LARGE = { nodes: 40, edges: 1000 };
  const MOST_EDGES = 6000;
  const MOST_GHOSTS = 60;
  const SIGNS = { directed: "→", bidirected: "↔" };

  const mean = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

  /** Every line to draw, as [look, kind, pair]: edges, known edges, and chosen pairs that have neither. */
  function lines({ problem, pairs }) {
    const { has, known } = grace.read;
    const bare = ([kind, ...pair]) => !has(problem, kind, pair) && !(kind === "directed" && known(problem, pair));
    return [
      ...["directed", "bidirected"].flatMap((kind) => problem[kind].map((pair) => [kind, kind, pair])),
      ...["present", "absent"].flatMap((state) => problem.known[state].map((pair) => [state, "directed", pair])),
      ...(pairs.length > MOST_GHOSTS ? [] : pairs.filter(bare).map(([kind, ...pair]) => [`ghost ${kind}`, kind, pair])),
    ];
  }

  const touching = (focus) => ([, , [source, target]]) => focus.has(source) || focus.has(target);
  const isLarge = (problem) =>
    problem.nodes.length > LARGE.nodes || problem.directed.length + problem.bidirected.length > LARGE.edges;

  /** The nodes that a close-up must show, or null when the whole graph is shown. */
  function neighbourhood(editor) {
    if (!editor.nodes.length || !isLarge(editor.problem)) return null;
    const near = lines(editor).filter(touching(new Set(editor.nodes)));
    return [...new Set([...editor.nodes, ...near.flatMap(([, , pair]) => pair)])].sort();
  }

  /** `closeUp` gives the places of a close-up's nodes, and `id` turns a name into an element's id. */
  function build(editor, closeUp, id) {
    const { problem, structure, options } = editor;
    const { read } = grace;
    const focus = new Set(editor.nodes);
    const chosen = new Set(editor.pairs.map(([kind, ...pair]) => kind + read.key(kind, pair)));
    const touches = touching(focus);
    const placed = problem.nodes.map((node) => [node, read.position(problem, node)]);
    const places = new Map(closeUp ?? placed.filter(([, point]) => point));

    let edges = lines(editor).filter((line) => line[2].every((node) => places.has(node)) && (!closeUp || touches(line)));
    const near = new Set([...focus, ...edges.filter(touches).flatMap(([, , pair]) => pair)]);
    const large = isLarge(problem);
    let note = problem.nodes.length ? "" : "Double-click to add a node.";
    if (closeUp) note = "The neighbourhood only. Click the background for the whole graph.";
    else if (large) note = "An overview. Choose a node or a component to see its arrows.";
    const plain = (large && !closeUp) || edges.length > LARGE.edges;
    if (edges.length > MOST_EDGES) {
      note = `${grace.counted(edges.length, "edge")} are too many to draw. Choose one node, or use the Matrix.`;
      edges = [];
    }

    const centres = new Map(
      structure.components.flatMap(({ nodes, period }) => {
        const points = nodes.map((node) => places.get(node)).filter(Boolean);
        const centre = period && points.length > 1 && large && !closeUp && mean(points);
        return nodes.map((node) => [node, centre]);
      }),
    );
    const middle = mean([...places.values()]);
    const outward = (node) => Math.round((bearing(centres.get(node) || middle, places.get(node)) * 12) / Math.PI) * 15 + 90;
    const loop = (node, measured) => {
      const degrees = outward(node) + (measured ? 0 : 60);
      const { width = 34, height = 34 } = structure.nodes.get(node) ?? {};
      const sideways = Math.abs(Math.sin((degrees * Math.PI) / 180));
      return { outward: `${degrees}deg`, reach: Math.round(18 + (height + (width - height) * sideways) / 2.4) };
    };
    const weigh = ([look, kind, pair]) => (look === kind ? read.weight(problem, kind, pair) : null);
    const weights = edges.map(weigh).filter((weight) => weight !== null);
    const [least, most] = [Math.min(...weights), Math.max(...weights)];

    const nodeElement = ([name, [x, y]]) => ({
      data: { id: id(name), name, title: name, label: name, ...structure.nodes.get(name) },
      position: { x, y },
      classes: [
        focus.has(name) && "chosen",
        focus.size && !near.has(name) && "faded",
        closeUp && !focus.has(name) && "visitor",
      ].filter(Boolean),
    });
    const edgeElement = (line) => {
      const [look, kind, pair] = line;
      const weight = weigh(line);
      const about = weight === null ? `known ${look}` : `reliability ${Number(weight.toPrecision(4))}`;
      const words = pair.join(` ${SIGNS[kind]} `);
      return {
        data: {
          id: `${look} ${pair.map(id).join(" ")}`,
          source: id(pair[0]),
          target: id(pair[1]),
          pair: [kind, ...pair],
          title: options.causal || look.startsWith("ghost") ? words : `${words}, ${about}`,
          width: weight === null || least === most ? 1.7 : Number((0.8 + (2.4 * weight) / most).toFixed(1)),
          ...(pair[0] === pair[1] && loop(pair[0], look === kind)),
        },
        classes: [
          ...look.split(" "),
          plain && "plain",
          weight === 0 && "weightless",
          chosen.has(kind + read.key(kind, pair)) && "chosen",
          focus.size && !touches(line) && "faded",
        ].filter(Boolean),
      };
    };
    const elements = [...[...places].map(nodeElement), ...edges.map(edgeElement)];
    return { elements, note };
  }

  grace.scene = { build, neighbourhood };
})();
