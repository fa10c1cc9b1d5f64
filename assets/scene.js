/* What an editor's canvas shows: Cytoscape elements for its state.

   A small graph is drawn whole, and chosen nodes fade the rest. A large one is drawn as an overview, and
   chosen nodes give a close-up: they stay in place, and their neighbours gather round them. */
(() => {
  const grace = (window.grace ??= {});
  const LARGE = { nodes: 40, edges: 1000 };
  const MOST = { edges: 6000, ghosts: 60, modules: 80 };
  const SWELL = { from: 22, most: 1.55 }; // many nodes are seen from afar, so each takes more of its room
  const PLAIN_NODE = { width: 34, height: 34 };
  const SIGNS = { directed: "→", bidirected: "↔" };

  const mean = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);
  const touching =
    (focus) =>
    ([, , [source, target]]) =>
      focus.has(source) || focus.has(target);
  const isLarge = ({ nodes, directed, bidirected }) =>
    nodes.length > LARGE.nodes || directed.length + bidirected.length > LARGE.edges;

  /** Every line to draw, as [look, kind, pair]: edges, known edges, and chosen pairs that have neither. */
  function lines({ problem, pairs }) {
    const { has, known } = grace.read;
    const bare = ([kind, ...pair]) => !has(problem, kind, pair) && !(kind === "directed" && known(problem, pair));
    return [
      ...["directed", "bidirected"].flatMap((kind) => problem[kind].map((pair) => [kind, kind, pair])),
      ...["present", "absent"].flatMap((state) => problem.known[state].map((pair) => [state, "directed", pair])),
      ...(pairs.length > MOST.ghosts ? [] : pairs.filter(bare).map(([kind, ...pair]) => [`ghost ${kind}`, kind, pair])),
    ];
  }

  grace.Scene = class {
    /** The nodes that a close-up must show, or null when the whole graph is shown. */
    static neighbourhood(editor) {
      if (!editor.nodes.length || !isLarge(editor.problem)) return null;
      const near = lines(editor).filter(touching(new Set(editor.nodes)));
      return [...new Set([...editor.nodes, ...near.flatMap(([, , pair]) => pair)])].sort();
    }

    /** `closeUp` gives the places of a close-up's nodes, and `id` turns a name into an element's id. */
    constructor(editor, closeUp, id) {
      const { problem } = editor;
      const placed = problem.nodes.map((node) => [node, grace.read.position(problem, node)]);
      Object.assign(this, { editor, closeUp, id });
      this.places = new Map(closeUp ?? placed.filter(([, point]) => point));
      this.overview = isLarge(problem) && !closeUp;
      this.swell = isLarge(problem) ? Math.max(1, Math.min(this.places.size / SWELL.from, SWELL.most)) : 1;
      this.focus = new Set(editor.nodes);

      const touches = touching(this.focus);
      const edges = lines(editor).filter(
        (line) => line[2].every((node) => this.places.has(node)) && (!closeUp || touches(line)),
      );
      const near = new Set([...this.focus, ...edges.filter(touches).flatMap(([, , pair]) => pair)]);
      const modules = this.overview ? this.#modules() : [];
      this.note = this.#note(edges.length);
      this.elements = [
        ...modules,
        ...[...this.places.keys()].map((name) => this.#node(name, near)),
        ...(edges.length > MOST.edges ? [] : this.#edges(edges, modules)),
      ];
    }

    #note(edges) {
      if (edges > MOST.edges)
        return `${grace.counted(edges, "edge")} are too many to draw. Choose one node, or use the Matrix.`;
      if (this.closeUp) return "The neighbourhood only. Click the background for the whole graph.";
      return this.overview ? "An overview. Choose a node or a component to see its arrows." : "";
    }

    /** A numbered disc behind each component that lies in a place of its own. */
    #modules() {
      const { places } = this;
      const groups = this.editor.structure.components.filter(
        ({ nodes, number }) => number && nodes.length > 2 && nodes.every((node) => places.has(node)),
      );
      if (groups.length < 2 || groups.length > MOST.modules) return [];
      const everyone = [...places.values()];
      return groups.flatMap(({ nodes, color, number }) => {
        const points = nodes.map((node) => places.get(node));
        const [x, y] = mean(points);
        const radius = Math.max(...points.map((point) => distance([x, y], point)));
        if (everyone.filter((point) => distance([x, y], point) <= radius).length > nodes.length) return [];
        const size = { width: 2 * radius + 80, height: 2 * radius + 80, fontSize: Math.min(radius, 200) };
        const data = { id: `module ${this.id(nodes[0])}`, members: nodes, label: number, title: `Component ${number}`, color, ...size };
        return { data, position: { x, y }, classes: ["module"] };
      });
    }

    #shape(name) {
      const { width, height, ...rest } = this.editor.structure.nodes.get(name) ?? { ...PLAIN_NODE, label: name };
      const room = (size) => size + Math.min(size * (this.swell - 1), 22);
      return { ...rest, width: room(width), height: room(height), fontSize: (13 * room(width)) / width };
    }

    #node(name, near) {
      const { focus } = this;
      const [x, y] = this.places.get(name);
      const classes = {
        chosen: focus.has(name),
        faded: focus.size && !near.has(name),
        visitor: this.closeUp && !focus.has(name),
      };
      return {
        data: { id: this.id(name), name, title: name, ...this.#shape(name) },
        position: { x, y },
        classes: named(classes),
      };
    }

    /** A self-loop points away from the centre, and a known one lies beside the measured one. */
    #loop(node, centre, measured) {
      const [x, y] = this.places.get(node);
      const degrees =
        Math.round((Math.atan2(y - centre[1], x - centre[0]) * 12) / Math.PI) * 15 + (measured ? 90 : 180);
      const { width, height } = this.#shape(node);
      const across = height + (width - height) * Math.abs(Math.sin((degrees * Math.PI) / 180));
      return { outward: `${degrees}deg`, reach: Math.round(12 + across / 1.8) };
    }

    #edges(edges, modules) {
      const { editor, focus, id } = this;
      const { read } = grace;
      const chosen = new Set(editor.pairs.map(([kind, ...pair]) => kind + read.key(kind, pair)));
      const middle = mean([...this.places.values()]);
      const centres = new Map(
        modules.flatMap(({ data, position }) => data.members.map((node) => [node, [position.x, position.y]])),
      );
      const weights = edges.map(([look, kind, pair]) =>
        look === kind ? read.weight(editor.problem, kind, pair) : null,
      );
      const numbers = weights.filter((weight) => weight !== null);
      const [least, most] = [Math.min(...numbers), Math.max(...numbers)];

      return edges.map(([look, kind, pair], at) => {
        const weight = weights[at];
        const ends = pair.filter((node) => focus.has(node)).length;
        const width =
          (weight === null || least === most ? 1.7 : 0.8 + (2 * weight) / most) * (kind === "directed" ? 1 : 0.7);
        const about = weight === null ? `known ${look}` : `reliability ${Number(weight.toPrecision(4))}`;
        const words = pair.join(` ${SIGNS[kind]} `);
        const data = {
          id: `${look} ${pair.map(id).join(" ")}`,
          source: id(pair[0]),
          target: id(pair[1]),
          pair: [kind, ...pair],
          title: editor.options.causal || look.startsWith("ghost") ? words : `${words}, ${about}`,
          width: Number((width * this.swell).toFixed(1)),
          ...(pair[0] === pair[1] && this.#loop(pair[0], centres.get(pair[0]) ?? middle, look === kind)),
        };
        const classes = {
          plain: this.overview || edges.length > LARGE.edges,
          weightless: weight === 0,
          chosen: chosen.has(kind + read.key(kind, pair)),
          faded: focus.size && !ends,
          visiting: this.closeUp && focus.size > 1 && ends === 1,
        };
        return { data, classes: [...look.split(" "), ...named(classes)] };
      });
    }
  };

  function named(classes) {
    return Object.keys(classes).filter((name) => classes[name]);
  }
})();
