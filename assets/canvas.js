/* An editor's Canvas view: keeps Cytoscape in step with the scene, changing only what differs. */
(() => {
  const grace = (window.grace ??= {});
  const FIT = { padding: 14, mostZoom: 1.25, mostCausalZoom: 1.9 };

  grace.Canvas = class {
    /** The Cytoscape instance inside an element. dash-cytoscape offers no public way to it. */
    static within(root) {
      return root.querySelector(".editor-cytoscape")?._cyreg?.cy;
    }

    #ids = new Map();
    #drawn = new Map();
    #fitted = true;

    constructor(editor) {
      this.editor = editor;
      const cy = (this.cy = grace.Canvas.within(editor.root));
      // dash-cytoscape would copy every change and hover back into Dash, which nothing here reads.
      cy.off("add remove dragfree mouseover mouseout tap tapstart resize viewport");
      cy.on("dragpan scrollzoom pinchzoom", () => (this.#fitted = false));
      cy.on("mouseover mouseout", "node, edge", ({ type, target }) => {
        cy.container().dataset.over = type === "mouseover" ? target.group() : "";
        cy.container().title = type === "mouseover" ? target.data("title") : "";
      });
      grace.gestures(editor, cy);
      cy.container().addEventListener("mouseenter", () => cy.resize()); // the page may have shifted
      cy.container().addEventListener("pointerdown", () => editor.part("stage").focus({ preventScroll: true }));
      new ResizeObserver(() => (this.#fitted ? this.fit() : cy.resize())).observe(cy.container());
    }

    takeTool() {
      const joining = grace.gestures.JOINS.includes(this.editor.tool);
      this.cy.autoungrabify(joining).boxSelectionEnabled(!joining).emit("tool");
    }

    #id = (name) => this.#ids.get(name) ?? this.#ids.set(name, `n${this.#ids.size}`).get(name);

    draw(replaced) {
      this.stale ||= replaced;
      if (this.editor.view !== "canvas") return;
      const { cy } = this;
      const closeUp = this.#closeUp();
      if (closeUp && !closeUp.places) return;
      const { elements, note } = new grace.Scene(this.editor, closeUp?.places, this.#id);
      const drawn = new Map(elements.map((element) => [element.data.id, JSON.stringify(element)]));
      const added = elements.filter(({ data }) => !this.#drawn.has(data.id));
      const grew = added.some(({ position, data }) => position || (this.#fitted && data.source === data.target));
      cy.batch(() => {
        cy.elements((element) => !drawn.has(element.id())).remove();
        cy.add(added);
        for (const { data, classes, position } of elements) {
          const old = this.#drawn.get(data.id);
          if (!old || old === drawn.get(data.id)) continue;
          const element = cy.getElementById(data.id).data(data).classes(classes);
          if (position) element.position(position);
        }
        cy.nodes().grabify().filter(".visitor, .module").ungrabify();
      });
      this.#drawn = drawn;
      this.editor.part("note").textContent = note;
      const { structure } = this.editor;
      const resized = this.#fitted && structure !== this.structure; // nodes have taken the sizes of their names
      if (this.stale || closeUp?.focus !== this.focus || ((grew || resized) && this.#overflows())) this.fit();
      Object.assign(this, { stale: false, structure, focus: closeUp?.focus });
    }

    /** The close-up that is called for, if any. Its places come from the server, and then it is drawn. */
    #closeUp() {
      const { problem, nodes: focus } = this.editor;
      const near = grace.Scene.neighbourhood(this.editor);
      if (!near || !near.every((node) => grace.read.position(problem, node))) return (this.closeUp = null);
      const question = { focus, near: near.map((node) => [node, grace.read.position(problem, node)]) };
      const key = JSON.stringify(question);
      if (this.closeUp?.key === key) return this.closeUp;
      const closeUp = (this.closeUp = { key, focus });
      grace.ask("close-up", question).then((places) => {
        closeUp.places = places ?? question.near;
        this.draw();
      });
      return closeUp;
    }

    #overflows() {
      const { x1, x2, y1, y2 } = this.cy.extent();
      return this.cy.elements("node, :loop").some((element) => {
        const { x, y } = element.isNode() ? element.position() : element.midpoint();
        const name = element.isNode() ? (element.width() - element.height()) / 2 : 0;
        return x - name < x1 || x + name > x2 || y < y1 || y > y2;
      });
    }

    fit() {
      const cy = this.cy.resize();
      this.#fitted = true;
      if (!cy.width() || cy.nodes().empty()) return void cy.viewport({ zoom: 1, pan: { x: 0, y: 0 } });
      const box = (cy.edges().length > 300 ? cy.nodes() : cy.elements()).boundingBox();
      const room = (length) => Math.max(length - 2 * FIT.padding, 1);
      const most = this.editor.options.causal ? FIT.mostCausalZoom : FIT.mostZoom;
      const zoom = Math.min(most, room(cy.width()) / box.w, room(cy.height()) / box.h);
      const pan = { x: (cy.width() - zoom * (box.x1 + box.x2)) / 2, y: (cy.height() - zoom * (box.y1 + box.y2)) / 2 };
      cy.viewport({ zoom, pan });
    }

    /** Put a field over a node, to rename it. */
    askName(name) {
      const { editor } = this;
      if (editor.options.fixed_nodes) return;
      const { x, y } = this.cy.getElementById(this.#id(name)).renderedPosition();
      const field = grace.element("input.field.editor-rename", {
        value: name,
        ariaLabel: "New name",
        maxLength: editor.options.limits.name,
        onkeydown: ({ key }) => {
          if (key === "Escape") field.value = name;
          if (key === "Escape" || key === "Enter") editor.part("stage").focus();
        },
        onblur: () => {
          field.onblur = null;
          field.remove();
          editor.rename(name, field.value);
        },
      });
      Object.assign(field.style, { left: `${x}px`, top: `${y}px` });
      editor.part("overlay").append(field);
      field.focus();
      field.select();
    }
  };
})();
