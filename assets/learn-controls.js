/* The lab's controls: sliders, play, the pairs that are wrong or known, and the questions that they raise. */
(() => {
  const { learn } = window.grace;
  const BEAT = 1500;
  const sliders = {};
  const askClass = learn.sender("solve-question");
  const askData = learn.sender("data-question");
  let playing = null;
  let choices = null;

  function mountSlider(place) {
    const { setting: key, label } = place.dataset;
    const stops = JSON.parse(place.dataset.stops);
    const input = grace.element("input", { type: "range", min: 0, max: stops.length - 1, ariaLabel: label });
    input.oninput = () => {
      pause();
      learn.adjust({ [key]: stops[input.value] });
    };
    place.append(input);
    sliders[key] = { input, stops };
  }

  function pause() {
    clearInterval(playing);
    playing = null;
    document.querySelector("[data-learn=play]").ariaPressed = false;
  }

  function beat() {
    const on = learn.setup && document.documentElement.dataset.page === "learn";
    if (on) learn.adjust({ rate: learn.setup.rate < learn.lastRate() ? learn.setup.rate + 1 : 1 });
    if (!on || learn.setup.rate === learn.lastRate()) pause();
  }

  learn.setRate = (rate) => {
    pause();
    if (sliders.rate.stops.includes(rate)) learn.adjust({ rate });
  };

  Object.assign(learn.actions, {
    step: (by) => learn.setRate(learn.setup.rate + by),
    play() {
      if (playing) return pause();
      playing = setInterval(beat, BEAT);
      document.querySelector("[data-learn=play]").ariaPressed = true;
      beat();
    },
    simulate: () => learn.adjust({ seed: learn.setup.seed + 1 }),
    async randomGraph(size) {
      const lab = await grace.ask("random-graph", Number(size));
      if (lab) learn.model("lab").replace(lab.problem);
    },
  });

  /** A menu that adds a pair to one list of the setup, and a chip that removes each. */
  function drawPairs(key, label) {
    const place = learn.part(key);
    const chosen = learn.setup[key];
    const set = (pairs) => learn.adjust({ [key]: pairs });
    const menu = grace.element("select.field", { ariaLabel: label, onchange: () => set([...chosen, menu.value]) });
    const chips = [];
    menu.add(new Option(`${label}…`, ""));
    for (const [pair, words] of choices[key]) {
      const onclick = () => set(chosen.filter((other) => other !== pair));
      if (!chosen.includes(pair)) menu.add(new Option(words, pair));
      else chips.push(grace.element("button.learn-chip", { ariaLabel: `Remove ${words}`, onclick }, `${words} ×`));
    }
    const hadFocus = place.contains(document.activeElement);
    place.replaceChildren(menu, ...chips);
    if (hadFocus) menu.focus();
    return chips.length;
  }

  function drawChoices() {
    if (!choices || !learn.setup) return;
    learn.part("weighing").hidden = !drawPairs("errors", "Add an error");
    drawPairs("known", "Add a known edge");
  }

  const askChoices = learn.latest(async (question) => {
    choices = await grace.ask("pairs", question, () => {});
    drawChoices();
    return Boolean(choices);
  });

  learn.parts.push({
    start: () => document.querySelectorAll(".learn-slider").forEach(mountSlider),

    draw() {
      const { setup, view } = learn;
      if (!setup) return;
      for (const [key, { input, stops }] of Object.entries(sliders)) {
        input.value = stops.findIndex((stop) => stop >= setup[key]);
        input.ariaValueText = setup[key];
      }
      learn.part("rate-name").textContent = `Rate ${setup.rate}`;
      learn.part("rate-words").textContent = setup.rate > 1 ? `${setup.rate} steps between samples` : "every step is sampled";
      learn.part("weight").textContent = setup.weight;
      learn.part("samples").textContent = grace.counted(setup.samples, "sample");
      if (view === "data") askData(learn.question("rate", "samples", "seed"));
      if (view !== "solve") return;
      askClass(learn.question("rate", "errors", "weight", "known"));
      askChoices(learn.question("rate", "errors", "known"));
    },
  });
})();
