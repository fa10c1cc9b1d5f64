/* Routing, the colour scheme and messages. */
(() => {
  const grace = (window.grace ??= {});
  const root = document.documentElement;
  const COLOURS = { info: "indigo", success: "teal", warning: "yellow", error: "red" };
  const MOST_MESSAGES = 4;
  const visited = new Set();

  grace.set = (id, props) => window.dash_clientside.set_props(id, props);
  grace.get = (id, prop = "data") => window.dash_component_api.getLayout(id)?.props[prop];

  const messages = () => window.dash_mantine_components.appNotifications.api;
  const showing = new Map();

  /** Show a message. Warnings and errors stay until they are closed, and a repeated one shows once. */
  grace.notify = (text, kind = "info", title = "") => {
    const id = `${title} ${text}`;
    if (showing.set(id, kind).size > MOST_MESSAGES) messages().hide(showing.keys().next().value);
    messages().show({
      id,
      onClose: () => showing.delete(id),
      message: text,
      title,
      color: COLOURS[kind],
      className: `message message-${kind}`,
      withBorder: true,
      autoClose: kind === "warning" || kind === "error" ? false : 5000,
      closeButtonProps: { "aria-label": "Close this message" },
    });
  };

  /** Close the errors on show, once they are about work that is gone. */
  grace.closeErrors = () => {
    for (const [id, kind] of showing) if (kind === "error") messages().hide(id);
  };

  /** Go to "explore", "data" or "learn". */
  grace.show = (page) => root.dataset.page === page || document.getElementById(`nav-${page}`).click();

  /** Whether a key press belongs to a field, a menu or a dialog, and so is no shortcut. */
  grace.typing = (event) =>
    Boolean(event.target.closest?.("input:not([type=radio]), textarea, select, [role=menu], [role=dialog]"));

  function shareScheme() {
    const scheme = root.dataset.mantineColorScheme;
    if (scheme && scheme !== grace.get("theme")) grace.set("theme", { data: scheme });
  }

  (window.dash_clientside ??= {}).shell = {
    route(pathname) {
      if (!visited.size) {
        new MutationObserver(shareScheme).observe(root, { attributeFilter: ["data-mantine-color-scheme"] });
        shareScheme();
      }
      const path = pathname.replace(/\/$/, "");
      const links = [...document.querySelectorAll(".header nav a")];
      const current = links.find((link) => link.pathname === path) ?? links[0];
      for (const link of links) link.ariaCurrent = link === current ? "page" : null;
      const page = (root.dataset.page = current.id.replace("nav-", ""));
      if (!visited.has(page)) grace.set(`visited-${page}`, { data: true });
      visited.add(page);
      return page;
    },
    deliver(messages) {
      for (const { text, kind, title } of messages) grace.notify(text, kind, title);
    },
  };
})();
