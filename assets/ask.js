/* Questions to the server that a script waits for. ui/endpoints.py answers them. */
(() => {
  const grace = (window.grace ??= {});
  const SILENT = "The server does not answer. Your work is kept in this browser; try again when it is back.";

  grace.prefix = JSON.parse(document.getElementById("_dash-config").text).requests_pathname_prefix;

  /** Give the answer to a question, sent as JSON or as a form. After `refuse(message)`, give undefined. */
  grace.ask = async (name, question, refuse = (message) => grace.notify(message, "error")) => {
    const form = question instanceof FormData;
    const body = form ? question : new Blob([JSON.stringify(question)], { type: "application/json" });
    const { answer, error } = await fetch(`${grace.prefix}ask/${name}`, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ error: SILENT }));
    if (error) refuse(error);
    return answer;
  };

  grace.download = (name, content, type = "application/json") => {
    const link = grace.element("a", { download: name, href: URL.createObjectURL(new Blob([content], { type })) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  };
})();
