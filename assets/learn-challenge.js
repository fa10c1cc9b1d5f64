/* Choosing a challenge, and asking for feedback on the graph being drawn. */
(() => {
  const { learn } = window.grace;
  const send = learn.sender("challenge-question");
  let number = null;
  /** The challenge whose nodes the editor holds, and one answer to it. */
  let loaded = null;

  /** Fetch a challenge. Unless its drawing is `kept` from before a reload, it starts blank. */
  async function load(challenge, kept = false) {
    const answer = await grace.ask("challenge", challenge);
    if (!answer) return false;
    loaded = { challenge, answer: answer.answer };
    learn.state.challenge = challenge;
    if (!kept) learn.model("challenge").replace(answer.problem, { fresh: true });
    grace.editor("challenge")?.use("directed");
    return true;
  }

  learn.openChallenge = async (challenge) => {
    const same = JSON.stringify(challenge) === JSON.stringify(loaded?.challenge);
    if (same || (await load(challenge))) learn.update({ mode: "challenge" });
  };

  Object.assign(learn.actions, {
    level: (level) => learn.openChallenge({ ...learn.state.challenge, level }),
    nextChallenge: () => learn.openChallenge({ ...learn.state.challenge, seed: learn.state.challenge.seed + 1 }),
    reveal: () => learn.model("challenge").edit(() => ({ directed: loaded.answer })),
  });

  learn.parts.push({
    async start(kept) {
      const apply = (seed) => learn.openChallenge({ ...learn.state.challenge, seed });
      number = grace.numberField({ label: "The challenge's number", min: 1, max: 999_999, whole: true, apply });
      learn.part("number").append("Number", number);
      await load(learn.state.challenge, kept);
    },

    draw() {
      if (learn.view !== "challenge") return;
      const { challenge } = learn.state;
      number.show(challenge.seed);
      learn.part("challenge-title").textContent = `Challenge ${challenge.seed} (${challenge.level})`;
      for (const button of document.querySelectorAll("[data-learn=level]")) {
        button.ariaPressed = button.dataset.argument === challenge.level;
      }
      send({ ...learn.question(), challenge });
    },
  });
})();
