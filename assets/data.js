/* The Data page's setup: every choice of the user. It outlasts a reload, and ui/data/setup.py reads it. */
(() => {
  const grace = (window.grace ??= {});
  const KEPT = "grace-dash data/1";
  const FRESH = {
    files: [], orientation: null, subject: [], run_length: null, columns: [], interval: null,
    signal: null, strictness: 2, self_loops: true, skew_priors: true, priors: [], notes: "",
  };
  const source = ["files", "orientation", "subject"];
  const selection = [...source, "run_length", "columns"];
  const STORES = {
    "data-for-source": source,
    "data-for-selection": [...selection, "interval"],
    "data-for-measured": [...selection, "signal", "strictness"],
    "data-for-priors": [...selection, "signal", "skew_priors", "priors"],
    "data-for-everything": Object.keys(FRESH),
  };
  const NUMBERS = ["interval", "run_length"];
  const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);
  const setting = (key, value) => (NUMBERS.includes(key) ? Number(value) || null : value === "" ? null : value);
  let controls = [];

  function kept() {
    try {
      return JSON.parse(sessionStorage.getItem(KEPT) ?? localStorage.getItem(KEPT));
    } catch {
      return null;
    }
  }

  /** A reload finds this tab's own setup, and a new tab the latest one. */
  function keep(setup) {
    try {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(KEPT, JSON.stringify(setup));
    } catch (error) {
      grace.notify(`This browser cannot keep your choices across a reload (${error.name}).`, "warning");
    }
  }

  const data = (grace.data = {
    setup: {},

    /** Change some keys of the setup. The controls follow, unless the change came from them. */
    update(change, typed = false) {
      const before = data.setup;
      const setup = (data.setup = { ...before, ...change });
      const changed = (key) => !same(before[key], setup[key]);
      keep(setup);
      document.getElementById("data-page").dataset.filled = setup.files.length > 0;
      for (const [store, keys] of Object.entries(STORES)) if (keys.some(changed)) grace.set(store, { data: setup });
      for (const { key, prop } of typed ? [] : controls) {
        const blank = [...NUMBERS, "signal"].includes(key) ? "" : null;
        if (changed(key)) grace.set(`data-${key}`, { [prop]: setup[key] ?? blank });
      }
    },

    reset: (setup = {}) => data.update({ ...FRESH, ...setup }),

    /** Call `act(element)` when an element of the page that matches `selector` is clicked. */
    onClick: (selector, act) =>
      addEventListener("click", ({ target }) => {
        const element = target.closest?.(`#data-page :is(${selector})`);
        if (element) act(element);
      }),
  });

  (window.dash_clientside ??= {}).data = {
    start(byProperty) {
      controls = Object.entries(byProperty).flatMap(([prop, keys]) => keys.map((key) => ({ key, prop })));
      data.onClick("[data-signal]", (button) => data.update({ signal: button.dataset.signal }));
      grace.dataFiles.start();
      grace.dataRegions.start();
      const setup = kept();
      grace.set("data-subject", { data: setup?.subject ?? [] }); // the control drops a value that is not on offer
      data.reset(setup);
      return "data-ready";
    },
    /** Dash also calls this as the controls mount, which may be before `start`, or before they have their values. */
    adjust() {
      if (!controls.length) return;
      const held = controls.map(({ key, prop }) => [key, grace.get(`data-${key}`, prop)]);
      const change = Object.fromEntries(held.filter(([, value]) => value !== undefined).map(([key, value]) => [key, setting(key, value)]));
      data.update(change, true);
    },
  };
})();
