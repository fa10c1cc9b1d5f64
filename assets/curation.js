/* The buttons of the Consensus, Questions, Compare and Near misses tabs. */
(() => {
  const grace = (window.grace ??= {});

  document.addEventListener("click", ({ target }) => {
    const { answer, compare, number } = target.closest(".answer")?.dataset ?? {};
    if (compare) grace.set(compare, { value: Number(number) });
    if (!answer) return;
    const { present, absent, unknown } = JSON.parse(answer);
    const { all, setKnown } = grace.edits;
    grace.problem.edit(all(setKnown(present, "present"), setKnown(absent, "absent"), setKnown(unknown, null)));
  });

  const admit = () => grace.solve.admit(Number(document.getElementById("near-tolerance").value) || 0);

  document.addEventListener("click", ({ target }) => target.closest("#near-admit") && admit());
  document.addEventListener("keydown", ({ target, key }) => key === "Enter" && target.id === "near-tolerance" && admit());

  (window.dash_clientside ??= {}).curation = {
    feed: (screen, tab) => (screen?.key && screen.tab === tab ? screen : dash_clientside.no_update),

    /** The pair that was clicked, in the consensus graph or in the heat map of these nodes. */
    pick(drawn, mapped, nodes) {
      const clicked = dash_clientside.callback_context.triggered_id;
      if (clicked === "consensus-graph-click" && drawn) return drawn.edge?.slice(0, 2) ?? null;
      const cell = clicked === "consensus-map-figure" && mapped?.points[0];
      return cell ? [nodes[cell.y], nodes[cell.x]] : dash_clientside.no_update;
    },
  };
})();
