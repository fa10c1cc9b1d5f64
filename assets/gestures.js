/* What the mouse does on an editor's canvas, with each tool. */
(() => {
  const grace = (window.grace ??= {});
  const JOINS = ["directed", "bidirected", "present", "absent"];
  const rounded = ({ x, y }) => [Math.round(x), Math.round(y)];
  const isNode = (target) => Boolean(target.data("name"));
  const adding = ({ originalEvent: keys }) => keys?.shiftKey || keys?.ctrlKey || keys?.metaKey;

  /** Join two nodes with the tool in hand. Drawing a known edge again takes it away. */
  function join(editor, pair, bothWays) {
    const { tool, model, problem } = editor;
    const pairs = bothWays ? [pair, [pair[1], pair[0]]] : [pair];
    if (tool === "bidirected" && pair[0] === pair[1]) {
      return grace.notify("A bidirected edge joins two different nodes.");
    }
    const known = tool === "present" || tool === "absent";
    if (known) model.edit(grace.edits.setKnown(pairs, grace.read.known(problem, pair) === tool ? null : tool));
    else model.edit(grace.edits.setEdges(tool, pairs, true));
    editor.choose({ pairs: [[known ? "directed" : tool, ...pair]], by: known ? "known" : "edges" });
  }

  /** An edge is a drag from one node to another, or a click on each. Back to the same node is a self-loop. */
  function joining(editor, cy) {
    const band = editor.part("band");
    let start = null;
    const end = () => {
      start = null;
      band.hidden = true;
    };
    cy.on("tapstart", (event) => {
      if (!JOINS.includes(editor.tool)) return;
      if (!isNode(event.target)) end();
      else if (start) start.finishing = true;
      else start = { node: event.target };
    });
    cy.on("tapdrag", ({ target, renderedPosition: to }) => {
      if (!start || start.node.removed()) return end();
      start.finishing ||= target !== start.node;
      const from = start.node.renderedPosition();
      band.hidden = false;
      band.style.width = `${Math.hypot(to.x - from.x, to.y - from.y)}px`;
      band.style.transform = `translate(${from.x}px, ${from.y}px) rotate(${Math.atan2(to.y - from.y, to.x - from.x)}rad)`;
    });
    cy.on("tapend", (event) => {
      if (!start?.finishing) return;
      const source = start.node;
      end();
      if (!isNode(event.target) || source.removed()) return;
      join(editor, [source.data("name"), event.target.data("name")], event.originalEvent.shiftKey);
    });
    cy.on("tool", end);
  }

  function choosing(editor, cy) {
    cy.on("tap", (event) => {
      const { target } = event;
      if (target === cy) {
        if (editor.tool === "node") editor.addNode(rounded(event.position));
        else if (!adding(event)) editor.choose({});
      } else if (target.isEdge()) {
        const by = target.is(".present, .absent") ? "known" : "edges";
        if (adding(event)) editor.togglePair(target.data("pair"), by);
        else editor.choose({ pairs: [target.data("pair")], by });
      } else if (!isNode(target)) {
        editor.choose({ nodes: target.data("members") });
      } else if (!JOINS.includes(editor.tool)) {
        const name = target.data("name");
        const others = adding(event) ? editor.nodes.filter((node) => node !== name) : [];
        const dropped = adding(event) && others.length < editor.nodes.length;
        editor.choose({ nodes: dropped ? others : [...others, name] });
      }
    });

    // Cytoscape reports a box one element at a time. A box that holds nodes chooses just the nodes.
    let boxed = [];
    cy.on("box", ({ target }) => {
      if (target.hasClass("module") || boxed.push(target) > 1) return;
      queueMicrotask(() => {
        const nodes = boxed.filter(isNode).map((node) => node.data("name"));
        editor.choose(nodes.length ? { nodes } : { pairs: boxed.map((edge) => edge.data("pair")) });
        boxed = [];
      });
    });

    // Cytoscape's own double tap fires for two quick taps anywhere; the browser's needs them in one place.
    let first, last;
    cy.on("tap", (event) => ([first, last] = [last, event]));
    cy.container().addEventListener("dblclick", () => {
      if (!first || first.target !== last.target || JOINS.includes(editor.tool)) return;
      if (isNode(last.target)) editor.canvas.askName(last.target.data("name"));
      else if (last.target === cy && editor.tool === "move") editor.addNode(rounded(last.position));
    });
  }

  /** Dragging one of several chosen nodes moves them all. */
  function moving(editor, cy) {
    let origins = [];
    cy.on("grabon", "node", ({ target }) => {
      const group = target.hasClass("chosen") ? cy.nodes(".chosen").difference(target) : [];
      origins = [target, ...group].map((node) => [node, { ...node.position() }]);
    });
    cy.on("drag", "node", () => {
      const [[held, from], ...others] = origins;
      const [dx, dy] = [held.position("x") - from.x, held.position("y") - from.y];
      for (const [node, { x, y }] of others) node.position({ x: x + dx, y: y + dy });
    });
    cy.on("dragfreeon", "node", () => {
      const places = origins.map(([node]) => [node.data("name"), rounded(node.position())]);
      editor.model.edit(grace.edits.move(places));
    });
  }

  grace.gestures = (editor, cy) => [joining, choosing, moving].forEach((bind) => bind(editor, cy));
  grace.gestures.JOINS = JOINS;
})();
