/* The Measure view. The server draws every rate after each edit, so a step of the slider only swaps pictures. */
(() => {
  const { learn } = window.grace;
  const RATES = Array.from({ length: 12 }, (_, at) => at + 1);
  const SHORT_STRIP = 8;
  let film = { frames: {} };
  let shown = null;
  let tiles = [];
  let menu = null;

  /** The strip is short, and so larger, when that is enough to show the pattern. */
  learn.lastRate = () => {
    const { start, every } = film.recurrence ?? { start: RATES.length };
    return Math.max(start + every, learn.setup.rate) <= SHORT_STRIP ? SHORT_STRIP : RATES.length;
  };

  /* The rate on show comes first and alone, so that an edit does not wait for the others. */
  const ask = learn.latest(async (question, isLatest) => {
    const { rate } = learn.setup ?? { rate: 1 };
    let frames = {};
    for (const rates of [[rate], RATES.filter((other) => other !== rate)]) {
      const answer = await grace.ask("frames", { ...question, rates }, refuse);
      if (!answer || !isLatest()) return false;
      frames = { ...frames, ...answer.frames };
      film = { ...answer, frames };
      for (const at of rates) tiles[at - 1].firstChild.src = `data:image/svg+xml,${encodeURIComponent(frames[at].thumbnail)}`;
      learn.part("strip").ariaBusy = rates.length === 1;
      drawFrame();
    }
  });

  function refuse(message) {
    film = { frames: {} };
    shown = null;
    for (const name of ["measured", "unrolled", "real", "spurious", "vanished"]) learn.part(name).replaceChildren();
    for (const tile of tiles) tile.firstChild.removeAttribute("src");
    menu.length = 1;
    drawFrame();
    learn.part("caption").textContent = message;
  }

  function drawFrame() {
    if (learn.view !== "measure") return;
    const { rate, selected } = learn.setup;
    drawStrip(rate);
    const frame = film.frames[rate];
    learn.part("measured").ariaBusy = !frame;
    if (!frame || frame === shown) return;
    shown = frame;
    for (const name of ["measured", "unrolled"]) learn.part(name).innerHTML = frame[name];
    learn.part("measured").firstChild.ariaLabel = frame.words;
    learn.part("unrolled").firstChild.ariaLabel = `The causal graph step by step, sampled at rate ${rate}`;
    for (const [kind, count] of Object.entries(frame.counts)) learn.part(kind).textContent = count;
    learn.part("caption").textContent = frame.caption;
    const options = frame.edges.map(([edge, words]) => new Option(words, edge, false, edge === selected));
    menu.replaceChildren(new Option("Explain an edge…", ""), ...options);
  }

  /** Lay a wide, unseen line over each edge, to be clicked. It waits for the pointer, to keep steps quick. */
  function widenEdges() {
    const picture = learn.part("measured").firstChild;
    if (!picture || picture.querySelector(".learn-reach")) return;
    for (const [edge, , d] of shown.edges) {
      const line = picture.appendChild(document.createElementNS(picture.namespaceURI, "path"));
      for (const attribute of Object.entries({ d, class: "learn-reach", "data-edge": edge })) line.setAttribute(...attribute);
    }
  }

  /** Mark the rate on show, and bracket the rates that then come back for ever. */
  function drawStrip(rate) {
    const { start, every, words } = film.recurrence ?? { words: "No graph comes back within the rates that are followed" };
    const last = learn.lastRate();
    tiles.forEach((tile, at) => {
      tile.hidden = at >= last;
      tile.ariaPressed = at + 1 === rate;
      tile.tabIndex = at + 1 === rate ? 0 : -1;
      tile.classList.toggle("learn-recurs", at + 1 >= start && (every === 1 || at + 1 < start + every));
    });
    if (learn.part("strip").contains(document.activeElement)) tiles[rate - 1].focus();
    const remark = learn.part("recurrence");
    remark.textContent = film.frames[rate] ? words : "";
    const late = !(start <= last / 2 + 1);
    remark.style.cssText = late ? "text-align: right" : `margin-left: ${(100 * (start - 1)) / last}%`;
  }

  learn.parts.push({
    start() {
      tiles = RATES.map((rate) => {
        const properties = { ariaLabel: `Rate ${rate}`, onclick: () => learn.setRate(rate) };
        return grace.element("button", properties, grace.element("img", { alt: "" }), `${rate}`);
      });
      learn.part("strip").append(...tiles);
      const onchange = () => learn.adjust({ selected: menu.value });
      menu = learn.part("edges").appendChild(grace.element("select.field", { ariaLabel: "Explain an edge", onchange }));
      learn.part("measured").addEventListener("pointermove", widenEdges);
      learn.part("measured").addEventListener("click", ({ clientX, clientY }) => {
        widenEdges();
        const { edge = "" } = document.elementFromPoint(clientX, clientY).dataset;
        learn.adjust({ selected: edge === learn.setup.selected ? "" : edge });
      });
    },

    draw() {
      if (learn.view !== "measure") return;
      ask(learn.question("selected"));
      drawFrame();
    },
  });
})();
