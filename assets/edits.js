/* Reading and editing a problem document. Each edit gives a `change` for `model.edit`.
   `kind` is "directed" or "bidirected", and a pair is [source, target]. */
(() => {
  const grace = (window.grace ??= {});
  const indexes = new WeakMap();

  const key = (kind, [source, target]) =>
    kind === "bidirected" && source > target
      ? `${target.length} ${target}${source}`
      : `${source.length} ${source}${target}`;

  /** The row of a list that is about a pair. Lists never change, so each is indexed once. */
  function find(rows, kind, pair) {
    if (!indexes.has(rows)) indexes.set(rows, new Map(rows.map((row) => [key(kind, row), row])));
    return indexes.get(rows).get(key(kind, pair));
  }

  /** A list in which the pairs have the rows that `row(pair)` gives, or none. The same list if it has them. */
  function put(rows, kind, pairs, row) {
    const differs = (pair) => {
      const [old, wanted] = [find(rows, kind, pair), row(pair)];
      return Boolean(old) !== Boolean(wanted) || old?.[2] !== wanted?.[2];
    };
    const changed = new Map(pairs.filter(differs).map((pair) => [key(kind, pair), row(pair)]));
    if (!changed.size) return rows;
    return [...rows.filter((old) => !changed.has(key(kind, old))), ...[...changed.values()].filter(Boolean)];
  }

  const merged = (object, parts) =>
    Object.keys(parts).every((name) => parts[name] === object[name]) ? object : { ...object, ...parts };

  /** Every part that names nodes, under new names. A node whose new name is undefined goes, with its rows. */
  function relabelled(problem, name) {
    const rows = (list) =>
      list
        .map(([source, target, ...value]) => [name(source), name(target), ...value])
        .filter(([source, target]) => source && target);
    const { weights, known, marks = [] } = problem;
    const placed = Object.entries(problem.positions).map(([node, point]) => [name(node), point]);
    return {
      nodes: problem.nodes.map(name).filter(Boolean),
      directed: rows(problem.directed),
      bidirected: rows(problem.bidirected),
      weights: { ...weights, directed: rows(weights.directed), bidirected: rows(weights.bidirected) },
      known: { present: rows(known.present), absent: rows(known.absent) },
      priors: rows(problem.priors),
      positions: Object.fromEntries(placed.filter(([node]) => node)),
      marks: marks
        .map((mark) => ({ ...mark, edges: rows(mark.edges) }))
        .filter((mark, at) => mark.edges.length === marks[at].edges.length),
    };
  }

  grace.read = {
    key,
    has: (problem, kind, pair) => Boolean(find(problem[kind], kind, pair)),
    weight: (problem, kind, pair) =>
      find(problem.weights[kind], kind, pair)?.[2] ??
      problem.weights[grace.read.has(problem, kind, pair) ? "present" : "absent"],
    known: (problem, pair) =>
      ["present", "absent"].find((state) => find(problem.known[state], "directed", pair)) ?? null,
    prior: (problem, pair) => find(problem.priors, "directed", pair)?.[2] ?? 0,
    position: (problem, node) => (Object.hasOwn(problem.positions, node) ? problem.positions[node] : undefined),
  };

  grace.edits = {
    /** Several edits as one step. */
    all:
      (...changes) =>
      (problem) =>
        changes.reduce((now, change) => ({ ...now, ...change(now) }), problem),

    addNode: (name, point) => (problem) => ({
      nodes: [...problem.nodes, name],
      positions: { ...problem.positions, [name]: point },
    }),

    /** `places` holds [name, [x, y]] entries. */
    move: (places) => (problem) => ({ positions: { ...problem.positions, ...Object.fromEntries(places) } }),

    /** `names` holds [old name, new name] entries. */
    rename: (names) => (problem) => {
      const renamed = new Map(names);
      return renamed.size && relabelled(problem, (node) => renamed.get(node) ?? node);
    },

    removeNodes: (nodes) => (problem) => {
      const gone = new Set(nodes);
      return gone.size && relabelled(problem, (node) => (gone.has(node) ? undefined : node));
    },

    setEdges: (kind, pairs, present) => (problem) => ({
      [kind]: put(problem[kind], kind, pairs, (pair) => (present ? pair : undefined)),
    }),

    setWeight: (kind, pairs, weight) => (problem) => ({
      weights: merged(problem.weights, {
        [kind]: put(problem.weights[kind], kind, pairs, (pair) => [...pair, weight]),
      }),
    }),

    /** `state` is "present", "absent" or null. */
    setKnown: (pairs, state) => (problem) => {
      const list = (name) => put(problem.known[name], "directed", pairs, (pair) => (state === name ? pair : undefined));
      return { known: merged(problem.known, { present: list("present"), absent: list("absent") }) };
    },

    setPrior: (pairs, prior) => (problem) => ({
      priors: put(problem.priors, "directed", pairs, (pair) => (prior ? [...pair, prior] : undefined)),
    }),
  };
})();
