/* The title of Explore's problem, which opens its notes. */
(() => {
  const grace = (window.grace ??= {});

  grace.Title = class {
    constructor(editor) {
      this.editor = editor;
      this.button = grace.element("button.link.clipped", { onclick: () => this.#edit() });
      editor.part("title").replaceChildren(this.button);
    }

    async #edit() {
      const { title = "", notes = "" } = this.editor.problem;
      const fields = [
        grace.element("input.field", { value: title, ariaLabel: "Title", placeholder: "Title" }),
        grace.element("textarea.field", { value: notes, ariaLabel: "Notes", placeholder: "Notes", rows: 8 }),
      ];
      if (!(await grace.dialog("About this problem", fields, { keep: "Keep" }))) return;
      this.editor.model.edit(() => ({ title: fields[0].value.trim(), notes: fields[1].value }));
    }

    draw() {
      const { title, notes } = this.editor.problem;
      this.button.textContent = title || "Untitled";
      this.button.title = notes || "Give it a title and notes";
    }
  };
})();
