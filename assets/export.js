/* The Export menu's downloads. Its items name themselves in `data-export`; ui/export.py makes the files. */
(() => {
  const grace = (window.grace ??= {});
  const FORMATS = { svg: "SVG", png: "PNG", tikz: "TikZ" };
  const PNG_SCALE = 3;

  async function save(what, format) {
    await grace.problem.settled;
    const problem = grace.problem.get();
    const question = JSON.stringify({ what, format, problem, run: grace.get("run") ?? null });
    try {
      const body = new Blob([question], { type: "application/json" });
      const response = await fetch(`${grace.prefix}export`, { method: "POST", body });
      const about = JSON.parse(response.headers.get("Grace-Export"));
      if (!about) return grace.notify((await response.json()).error, "error");
      grace.download(grace.files.name(problem) + about.ending, await response.blob(), "application/octet-stream");
      for (const notice of about.notices) grace.notify(notice, "warning");
    } catch {
      grace.notify("The server does not answer, so nothing was exported.", "error");
    }
  }

  function card(title, preview, saveAs) {
    const buttons = Object.entries(FORMATS).map(([format, text]) =>
      grace.element("button.choice", { type: "button", ariaLabel: `${title} as ${text}`, onclick: () => saveAs(format) }, text),
    );
    const picture = grace.element("div.export-preview", {}, preview);
    return grace.element("div.export-view", {}, picture, grace.element("b", {}, title), ...buttons);
  }

  function drawingCard({ name, title }) {
    const preview = document.getElementById(name).querySelector(".drawing-stage svg").cloneNode(true);
    preview.querySelector(".drawing-reach").remove();
    return card(title, preview, (format) => grace.drawings.save(name, format));
  }

  /** The editor's views are no drawings, so the server draws each one into a hidden view to be saved from. */
  async function editorCard(name, endpoint, more, title) {
    const drawing = await grace.ask(endpoint, { problem: grace.problem.get(), theme: grace.get("theme") ?? "light", ...more });
    if (!drawing) return false;
    if (!document.getElementById(name)) {
      const parts = [grace.element("figcaption"), grace.element("div.drawing-stage")];
      document.body.append(grace.element("figure", { id: name, hidden: true }, ...parts));
    }
    title ??= drawing.title;
    grace.drawings.show({ ...drawing, title }, name);
    return drawingCard({ name, title });
  }

  function hypothesisCard() {
    const editor = grace.editor("hypothesis");
    if (!editor?.root.checkVisibility()) return false;
    const { nodes, directed, positions } = editor.problem;
    return editorCard("your-hypothesis", "measured-drawing", { problem: { nodes, directed, positions }, focus: [] }, "Your hypothesis");
  }

  const editorCards = () => [
    grace.editor("explore").view === "matrix" && editorCard("matrix", "matrix-drawing", { layer: grace.get("explore-layer", "value") }),
    editorCard("measured-graph", "measured-drawing", { focus: grace.get("focus") ?? [] }),
    hypothesisCard(),
  ];

  async function plotCard(plot) {
    const figure = await grace.ask("light-plot", { data: plot.data, layout: plot.layout });
    if (!figure) return false;
    figure.layout.paper_bgcolor = "white";
    const title = figure.data[0].type === "heatmap" ? "Heat map" : "Cost by rate";
    const name = title.toLowerCase().replaceAll(" ", "-");
    const image = (format) =>
      window.Plotly.toImage(figure, { format, width: 520, height: 440, scale: format === "png" ? PNG_SCALE : 1 });
    return card(title, grace.element("img", { alt: "", src: await image("svg") }), async (format) => {
      if (format !== "tikz") return grace.element("a", { download: `${name}.${format}`, href: await image(format) }).click();
      const text = await grace.ask("plot-tikz", figure);
      if (text) grace.download(`${name}.tex`, text, "application/x-tex");
    });
  }

  async function pictures() {
    const plots = [...document.querySelectorAll(".explore .js-plotly-plot")].filter((plot) => plot.checkVisibility());
    const cards = await Promise.all([...editorCards(), ...grace.drawings.visible().map(drawingCard), ...plots.map(plotCard)]);
    const hint = grace.element("p.hint", {}, "These are the views on screen; other tabs have more. Each is saved in light colours.");
    grace.dialog("Export pictures", [hint, grace.element("div.export-views", {}, ...cards)], {});
  }

  document.addEventListener("click", async ({ target }) => {
    const { export: what, format } = target.closest("[data-export]")?.dataset ?? {};
    if (!what || !grace.problem.get()) return;
    document.body.classList.add("exporting");
    await (what === "pictures" ? pictures() : save(what, format)).finally(() => document.body.classList.remove("exporting"));
  });
})();
