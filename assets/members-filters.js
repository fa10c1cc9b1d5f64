/* The controls that filter and sort the Members tab. */
(() => {
  const grace = (window.grace ??= {});
  const SHOWN = { all: "all graphs", unrejected: "not rejected", starred: "starred", rejected: "rejected" };
  const SORTS = { cost: "lowest cost", "-cost": "highest cost", rate: "lowest rate", "-rate": "highest rate", edges: "fewest edges", "-edges": "most edges" };
  const options = (entries) => entries.map(([value, label]) => new Option(label, value));

  /** Build the controls. `changed()` is called when the filters change. */
  grace.memberFilters = (changed) => {
    const bounds = {};
    let offered;
    const select = (name, ariaLabel, entries) =>
      grace.element("select.field", { id: `member-filter-${name}`, ariaLabel, onchange: update }, ...options(entries));
    const bound = (name, label, whole) => {
      const apply = (value) => {
        field.show((bounds[name] = value));
        update();
      };
      const field = grace.numberField({ id: `member-filter-${name}`, label, min: 0, max: 1e12, whole, optional: true, apply });
      return field;
    };
    const labelled = (...parts) => grace.element("label.labelled", {}, ...parts);
    const show = select("show", "Show", Object.entries(SHOWN));
    const rate = select("rate", "Only at rate", []);
    const sort = select("sort", "Sort by", Object.entries(SORTS));
    const numbers = [bound("max_cost", "The highest cost", false), bound("min_edges", "The fewest edges", true), bound("max_edges", "The most edges", true)];
    const toggle = grace.element("button.tool", { id: "member-filter", ariaExpanded: "false" }, "Filter");
    toggle.onclick = () => (toggle.ariaExpanded = toggle.ariaExpanded !== "true");

    const values = () => ({
      ...bounds,
      show: show.value,
      rates: rate.value ? [Number(rate.value)] : null,
      sort: sort.value.replace("-", ""),
      descending: sort.value.startsWith("-"),
    });

    function update() {
      const active = [show, rate, sort].some((field) => field.selectedIndex > 0) || numbers.some((field) => field.value);
      toggle.ariaPressed = active;
      changed();
    }

    function clear() {
      for (const field of [show, rate, sort]) field.selectedIndex = 0;
      for (const field of numbers) field.show(null);
      for (const name in bounds) delete bounds[name];
      update();
    }

    /** List the result's rates. */
    function offer({ rates = [] }) {
      if (offered === rates) return;
      offered = rates;
      const kept = rate.value;
      rate.replaceChildren(...options([["", "any rate"], ...rates]));
      if (rates.some(([value]) => String(value) === kept)) rate.value = kept;
    }

    const fields = [
      labelled("Show", show, rate),
      labelled("cost ≤", numbers[0]),
      labelled("edges", numbers[1], "to", numbers[2]),
      labelled("Sort by", sort),
    ];
    return { fields, toggle, values, clear, offer };
  };
})();
