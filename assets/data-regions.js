/* The Data page's regions: a row for each column of the files, to tick and to name. */
(() => {
  const grace = (window.grace ??= {});
  let rows = [];
  let sought = "";

  /** Put the rows that differ from the server's proposal into the setup. */
  function save() {
    const listed = new Set(rows.map(({ column }) => column.name));
    const dormant = grace.data.setup.columns.filter(([name]) => !listed.has(name));
    const changed = rows
      .filter(({ column, tick, field }) => tick.checked !== (column.role === "region") || field.value !== column.short)
      .map(({ column, tick, field }) => [column.name, tick.checked, field.value]);
    grace.data.update({ columns: [...dormant, ...changed] });
    annotate();
  }

  function annotate() {
    const used = Map.groupBy(rows.filter(({ tick }) => tick.checked), ({ field }) => field.value);
    for (const { column, row, tick, field, note } of rows) {
      const count = tick.checked ? used.get(field.value).length : 0;
      row.hidden = !`${column.name} ${field.value}`.toLowerCase().includes(sought);
      row.dataset.used = tick.checked;
      note.textContent = count > 1 ? `mean of ${count}` : count ? "" : column.reason;
      note.title = note.textContent;
    }
  }

  function rowOf(column, [, used, name] = [column.name, column.role === "region", column.short]) {
    const { element } = grace;
    const tick = element("input", { type: "checkbox", checked: used, onchange: save });
    const field = element("input.field", { value: name, ariaLabel: `Region name of ${column.name}`, spellcheck: false });
    field.onfocus = () => field.select();
    field.onchange = () => {
      field.value = field.value.trim() || column.short;
      save();
    };
    const label = element("label", { title: column.name }, tick, element("span.data-name", {}, column.name));
    const note = element("span.data-note");
    return { column, tick, field, note, row: element("div", {}, label, field, note) };
  }

  function tickWhere(chosen, used) {
    for (const row of rows.filter(chosen)) row.tick.checked = used;
    save();
  }

  grace.dataRegions = {
    list(columns) {
      const changed = new Map(grace.data.setup.columns.map((entry) => [entry[0], entry]));
      rows = columns.map((column) => rowOf(column, changed.get(column.name)));
      annotate();
      document.getElementById("data-regions").replaceChildren(...rows.map(({ row }) => row));
    },
    start() {
      grace.data.onClick("#data-all", () => tickWhere(({ row, column }) => !row.hidden && column.role === "region", true));
      grace.data.onClick("#data-none", () => tickWhere(({ row }) => !row.hidden, false));
      grace.data.onClick("[data-drop]", (button) => {
        const names = new Set(JSON.parse(button.dataset.drop));
        tickWhere(({ field }) => names.has(field.value), false);
      });
    },
  };

  (window.dash_clientside ??= {}).dataRegions = {
    find(text) {
      sought = (text ?? "").trim().toLowerCase();
      annotate();
    },
  };
})();
