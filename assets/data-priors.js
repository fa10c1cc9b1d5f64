/* The Data page's row for changing one prior: pick an edge in the map or by name, and type its value. */
(() => {
  const grace = (window.grace ??= {});
  let [nodes, values, fields] = [[], [], null];

  function build() {
    const { element } = grace;
    const [source, target] = ["From", "To"].map((ariaLabel) => element("select.field", { ariaLabel, onchange: fill }));
    const value = element("input.field", { type: "number", step: "any", ariaLabel: "Prior of the edge", onchange: change });
    const undo = element("button.link", { onclick: () => grace.data.update({ priors: [] }) });
    document.getElementById("data-prior").append("Prior of", source, "→", target, value, undo);
    return { source, target, value, undo };
  }

  function fill() {
    fields.value.value = values[fields.source.selectedIndex][fields.target.selectedIndex] ?? 0;
  }

  /** An emptied field goes back to the estimate. */
  function change() {
    const edge = [fields.source, fields.target].map((select) => nodes[select.selectedIndex]);
    const others = grace.data.setup.priors.filter(([source, target]) => source !== edge[0] || target !== edge[1]);
    const value = fields.value.valueAsNumber;
    grace.data.update({ priors: Number.isFinite(value) ? [...others, [...edge, value]] : others });
  }

  (window.dash_clientside ??= {}).dataPriors = {
    show(names, figure) {
      if (!names) return;
      fields ??= build();
      values = figure.data[0].z;
      if (JSON.stringify(names) !== JSON.stringify(nodes)) {
        nodes = names;
        const options = () => nodes.map((name) => new Option(name));
        for (const select of [fields.source, fields.target]) select.replaceChildren(...options());
        fields.target.selectedIndex = Math.min(1, nodes.length - 1);
      }
      const { length } = grace.data.setup.priors;
      fields.undo.textContent = length ? `Reset ${grace.counted(length, "change")}` : "";
      fields.undo.hidden = !length;
      if (document.activeElement !== fields.value) fill();
    },
    pick(click) {
      if (!click) return;
      const [{ x, y }] = click.points;
      fields.value.blur();
      [fields.source.selectedIndex, fields.target.selectedIndex] = [y, x].map(Number);
      fill();
      fields.value.focus();
      fields.value.select();
    },
  };
})();
