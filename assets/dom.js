/* Small builders for the controls that scripts draw. Text always goes in as text. */
(() => {
  const grace = (window.grace ??= {});

  /** `grace.element("button.chip", {onclick}, "text")`. Children that are false are left out. */
  grace.element = (selector, properties = {}, ...children) => {
    const [tag, ...classes] = selector.split(".");
    const element = Object.assign(document.createElement(tag), { className: classes.join(" ") }, properties);
    element.append(...children.filter((child) => child !== false));
    return element;
  };

  grace.counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

  /** Show a dialog with a button for each of `choices` ({key: text}, or such entries).
      Give the key chosen, or "" if it is closed. */
  grace.dialog = (title, content, choices) => {
    const buttons = (Array.isArray(choices) ? choices : Object.entries(choices)).map(([key, text]) =>
      grace.element("button.choice", { value: `=${key}` }, text),
    );
    const close = grace.element("button.link", {}, buttons.length ? "Cancel" : "Close");
    const form = grace.element(
      "form",
      { method: "dialog" },
      grace.element("h2", {}, title),
      ...content,
      ...buttons,
      close,
    );
    const dialog = grace.element("dialog.dialog", { role: "dialog", ariaLabel: title }, form);
    document.body.appendChild(dialog).showModal();
    return new Promise((resolve) => {
      dialog.onclose = () => {
        dialog.remove();
        resolve(dialog.returnValue.slice(1));
      };
    });
  };

  /** A field for a number from `min` to `max`. Anything else gets a message, and the old value comes back. */
  grace.numberField = ({ label, min, max, whole = false, optional = false, apply, ...properties }) => {
    const field = grace.element("input.field.field-number", { ariaLabel: label, inputMode: "decimal", ...properties });
    field.show = (value) => {
      const text = String(value ?? "");
      if (field.defaultValue !== text || document.activeElement !== field) field.value = field.defaultValue = text;
    };
    field.onfocus = () => field.select();
    field.onkeydown = ({ key }) => {
      if (key === "Escape") field.value = field.defaultValue;
      if (key === "Escape" || key === "Enter") field.blur();
    };
    field.onblur = () => {
      if (field.value === field.defaultValue) return;
      const text = field.value
        .trim()
        .replace(/,(?!\d{3}$)|(?<=^-?0),/, ".")
        .replace("−", "-");
      const value = text ? Number(text) : NaN;
      const fits = value >= min && value <= max && (!whole || Number.isInteger(value));
      const range = [min, max].map((bound) => bound.toLocaleString("en", { maximumFractionDigits: 9 })).join(" to ");
      const refusal = `${label} is a ${whole ? "whole " : ""}number from ${range}, not “${field.value}”.`;
      field.value = field.defaultValue;
      if (fits || (optional && !text)) apply(fits ? value : null);
      else grace.notify(refusal, "error");
    };
    return field;
  };
})();
