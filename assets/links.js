/* Opening and copying links. ui/links.py packs and unpacks them. */
(() => {
  const grace = (window.grace ??= {});

  /** Take the fragment out of the address, so that a reload keeps later edits, and give what it holds. */
  async function take() {
    const fragment = location.hash.slice(1);
    if (!fragment) return {};
    history.replaceState(null, "", location.pathname + location.search);
    let refusal;
    const payload = await grace.ask("link", fragment, (message) => (refusal = message));
    return { payload, refusal };
  }

  function deliver({ payload, refusal }) {
    if (refusal) grace.notify(`${refusal} Your work is unchanged.`, "error", "The link was not opened");
    if (!payload) return;
    if (/\/learn\/?$/.test(location.pathname)) grace.learn.openLink(payload);
    else grace.files.adopt({ problem: payload.problem, solve: true });
  }

  const first = take();
  addEventListener("hashchange", () => take().then(deliver));

  /** Once the page is up: a function that opens the link that the page was loaded with, if any. */
  grace.firstLink = () => first.then((link) => () => deliver(link));

  (window.dash_clientside ??= {}).links = {
    async offer({ fragment, page, problem }) {
      if (!fragment) {
        const question = "This problem is too large for a link. Share it as a file, which Open reads.";
        if (await grace.dialog("Too large for a link", [question], { save: "Save the file" }))
          grace.files.save(problem);
        return;
      }
      const link = `${document.getElementById(`nav-${page}`).href}#${fragment}`;
      try {
        await navigator.clipboard.writeText(link);
        grace.notify("It holds the whole problem, and nothing is stored on the server.", "success", "Link copied");
      } catch {
        // Browsers keep the clipboard from pages that are not served securely.
        const field = grace.element("input.field", { value: link, readOnly: true, onfocus: () => field.select() });
        grace.dialog("Copy this link", [field], {});
      }
    },
  };
})();
