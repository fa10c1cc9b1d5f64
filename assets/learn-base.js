/* The Learn page's state, and what each of its parts is built on. The other learn-*.js load after it. */
(() => {
  const grace = (window.grace ??= {});
  const KEPT = "grace-dash learn 1";
  const MODES = ["lessons", "lab", "challenge"];
  /** The actions of the keys that a presenter's remote sends, in each mode. */
  const REMOTE = {
    lessons: { PageDown: ["advance"], PageUp: ["retreat"] },
    challenge: { PageUp: ["resume"] },
  };
  const { promise: ready, resolve: becomeReady } = Promise.withResolvers();

  const learn = (grace.learn = {
    /** The mode, the lesson and whether it is done, the challenge, and the setups of the lesson and the lab. */
    state: null,
    /** Each part may have `start(kept)`, awaited once, and has `draw()`, called after every change. */
    parts: [],
    /** What buttons name in `data-learn`. */
    actions: {},

    part: (name) => document.getElementById(`learn-${name}`),
    model: (mode = learn.state.mode) => grace.model(`${mode}-document`),

    get setup() {
      return learn.state.setups[learn.state.mode];
    },

    /** The view on show, or "challenge". */
    get view() {
      return learn.setup?.view ?? "challenge";
    },

    update(changes) {
      learn.state = { ...learn.state, ...changes };
      draw();
      sessionStorage.setItem(KEPT, JSON.stringify(learn.state));
    },

    /** Change some keys of a setup, and with them any others of the state. */
    adjust(changes, others = {}) {
      const { mode, setups } = { ...learn.state, ...others };
      learn.update({ ...others, setups: { ...setups, [mode]: { ...setups[mode], ...changes } } });
    },

    /** The graph on show and the theme, with the named keys of the setup, as the server takes them. */
    question(...keys) {
      const { nodes, directed, positions } = learn.model().get();
      const setup = Object.fromEntries(keys.map((key) => [key, learn.setup[key]]));
      return { problem: { nodes, directed, positions }, setup, theme: document.documentElement.dataset.mantineColorScheme };
    },

    /** A function that passes each new question to `work`, one at a time, skipping those overtaken meanwhile.
        When `work` gives false, the same question counts as new the next time. */
    latest(work) {
      let wanted, busy;
      return async (question) => {
        const text = JSON.stringify(question);
        if (text === wanted?.text) return;
        wanted = { text, question };
        if (busy) return;
        busy = true;
        for (let asked; asked !== wanted; ) {
          const mine = (asked = wanted);
          if ((await work(mine.question, () => mine === wanted).catch(reportError)) === false) mine.text = null;
        }
        busy = false;
      };
    },

    /** A function that hands questions to the callback behind a store, once they stop coming. */
    sender: (store) =>
      learn.latest(async (question, isLatest) => {
        await new Promise((resume) => setTimeout(resume, 40));
        if (isLatest()) grace.set(`learn-${store}`, { data: question });
      }),
  });

  function draw() {
    const root = document.getElementById("learn");
    const { mode } = learn.state;
    if (root.dataset.mode !== mode) grace.set("learn-mode", { value: mode });
    if (root.dataset.shown !== learn.view && learn.setup) grace.set("learn-view", { value: learn.view });
    Object.assign(root.dataset, { mode, shown: learn.view });
    for (const part of learn.parts) part.draw();
  }

  async function start(first) {
    const documents = await Promise.all(MODES.map((mode) => grace.keep(learn.model(mode).store)));
    const kept = documents[0] && JSON.parse(sessionStorage.getItem(KEPT));
    const setups = { lessons: first.setup, lab: first.setup };
    learn.state = { mode: "lessons", challenge: { level: "easy", seed: 1 }, setups, ...kept };
    MODES.forEach((mode, at) => learn.model(mode).replace(documents[at] ?? first.problem));
    await Promise.all(learn.parts.map((part) => part.start?.(Boolean(kept))));
    for (const mode of MODES) learn.model(mode).subscribe(draw);
    new MutationObserver(draw).observe(document.documentElement, { attributeFilter: ["data-mantine-color-scheme"] });
    learn.update({});
    becomeReady();
  }

  /** Do "link" or "explore" with what is on show. */
  learn.actions.send = async (where) => {
    await learn.model().settled;
    const { mode, lesson, challenge } = learn.state;
    const data = { ...learn.question(), setup: learn.setup, mode, lesson, challenge, at: Date.now() };
    grace.set(`learn-to-${where}`, { data });
  };

  async function openLink(payload) {
    await ready;
    const refuse = (message) => grace.notify(`${message} Your work is unchanged.`, "error", "The link was not opened");
    const link = await grace.ask("learn-link", payload, refuse);
    if (!link) return;
    if (link.mode === "challenge") return learn.openChallenge(link.challenge ?? learn.state.challenge);
    const lesson = link.mode === "lessons" && learn.hasLesson(link.lesson);
    if (link.mode === "lessons" && !lesson) {
      grace.notify(`The lesson “${link.lesson}” is not installed here, so its graph opens in the lab.`, "warning");
    }
    const others = lesson ? { mode: "lessons", lesson: link.lesson, done: false } : { mode: "lab" };
    learn.model(others.mode).replace(payload.problem, { fresh: lesson });
    learn.adjust(link.setup, others);
  }

  /** The page stays blank until the link is open, so that a student does not start on something else. */
  learn.openLink = (payload) => {
    document.body.classList.add("learn-opening");
    openLink(payload).finally(() => document.body.classList.remove("learn-opening"));
  };

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-learn]");
    if (button) ready.then(() => learn.actions[button.dataset.learn](button.dataset.argument));
  });

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (document.documentElement.dataset.page !== "learn" || !learn.state) return;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const typing = grace.typing(event) && target.type !== "range";
    if (typing && !target.matches("select")) return;
    const keys = { ...REMOTE[learn.state.mode] };
    if (learn.setup && !typing) {
      keys.p = ["play"];
      if (!target.matches("input")) Object.assign(keys, { ArrowLeft: ["step", -1], ArrowRight: ["step", 1] });
    }
    if (!keys[key]) return;
    event.preventDefault();
    ready.then(() => learn.actions[keys[key][0]](keys[key][1]));
  });

  (window.dash_clientside ??= {}).learn = {
    start: (first) => void start(first),
    mode: (mode) => void ready.then(() => mode === learn.state.mode || learn.update({ mode })),
    view: (view) => void ready.then(() => !learn.setup || view === learn.view || learn.adjust({ view })),
  };
})();
