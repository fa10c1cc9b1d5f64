/* The card of a lesson: its texts, moving between lessons, and noticing that the task is done. */
(() => {
  const { learn } = window.grace;
  let lessons = [];
  let shown = null;

  const at = () => lessons.findIndex(({ name }) => name === learn.state.lesson);
  learn.hasLesson = (name) => lessons.some((lesson) => lesson.name === name);

  /** The state at the start of a lesson. It puts the lesson's graph in the editor. */
  function opened({ name, start }) {
    learn.model("lessons").replace(start.problem, { fresh: true });
    return { lesson: name, done: false, setups: { ...learn.state.setups, lessons: start.setup } };
  }

  const open = (lesson) => learn.update(opened(lesson));

  const check = learn.latest(async (question, isLatest) => {
    if (question && (await grace.ask("lesson-done", question, () => {})) && isLatest()) learn.update({ done: true });
  });

  Object.assign(learn.actions, {
    restart: () => open(lessons[at()]),
    retreat: () => open(lessons[Math.max(at() - (learn.state.done ? 0 : 1), 0)]),
    resume: () => learn.update({ mode: "lessons" }),
    showMe() {
      const { problem, setup } = lessons[at()].end;
      const model = learn.model("lessons");
      const same = (key) => JSON.stringify(model.get()[key]) === JSON.stringify(problem[key]);
      if (!same("nodes")) model.replace(problem);
      else if (!same("directed")) model.edit(() => ({ directed: problem.directed }));
      learn.adjust(setup, { done: true });
    },
    /** The task, then the next lesson, and after the last a challenge. */
    advance() {
      if (!learn.state.done) learn.actions.showMe();
      else if (lessons[at() + 1]) open(lessons[at() + 1]);
      else learn.update({ mode: "challenge" });
    },
  });

  learn.parts.push({
    async start() {
      const answer = await grace.ask("lessons", {});
      lessons = answer?.lessons ?? [];
      for (const fault of answer?.faults ?? []) grace.notify(fault, "warning", "A lesson was left out");
      const steps = lessons.map(({ texts: { title } }, number) => {
        const onclick = () => open(lessons[number]);
        return grace.element("button", { title, ariaLabel: `Lesson ${number + 1}: ${title}`, onclick }, `${number + 1}`);
      });
      learn.part("steps").replaceChildren(...steps);
      if (at() < 0 && lessons.length) Object.assign(learn.state, opened(lessons[0]));
    },

    draw() {
      const { mode, lesson: name, done } = learn.state;
      const lesson = lessons[at()];
      check(lesson && mode === "lessons" && !done && { ...learn.question(), setup: learn.setup, lesson: name });
      if (!lesson || (shown?.lesson === lesson && shown.done === done)) return;
      const drawing = lesson.end.problem.directed.length > lesson.start.problem.directed.length;
      if (shown?.lesson !== lesson) grace.editor("lessons")?.use(drawing ? "directed" : "move");
      shown = { lesson, done };
      for (const [part, text] of Object.entries(lesson.texts)) learn.part(part).textContent = text;
      [...learn.part("steps").children].forEach((step, number) => (step.ariaCurrent = number === at() ? "step" : null));
      const card = learn.part("steps").parentElement;
      const hadFocus = card.querySelector(".learn-task:focus-within");
      card.dataset.done = done;
      if (hadFocus) card.querySelector(`[data-learn=${done ? "advance" : "showMe"}]`).focus();
    },
  });
})();
