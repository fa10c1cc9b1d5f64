/* Views of drawings (ui/drawing.py): showing, clicks, zoom, enlarging and saving. */
(() => {
  const grace = (window.grace ??= {});
  const PNG_PIXELS = 2400;
  const shown = new Map();
  const listeners = [];
  let drag = null;
  let pointed = null;

  const part = (name, selector) => document.getElementById(name)?.querySelector(selector);
  const titleOf = (name) => part(name, "figcaption").textContent || name.replaceAll("-", " ");
  const picture = (target) => target.closest?.(".drawing-stage")?.firstElementChild;

  function show(data, name) {
    const stage = part(name, ".drawing-stage");
    if (!data || !stage) return;
    if (data.title) part(name, "figcaption").textContent = data.title;
    if (shown.get(name)?.svg !== data.svg) {
      const zoom = stage.firstElementChild?.zoom;
      stage.innerHTML = data.svg;
      const svg = stage.firstElementChild;
      svg.ariaLabel = titleOf(name);
      if (zoom?.whole === svg.getAttribute("viewBox")) look(svg, zoom.box);
    }
    shown.set(name, data);
  }

  /** The edge or node at a point of the screen. Where several edges are in reach, the nearest. */
  function at(x, y) {
    const found = document.elementsFromPoint(x, y).filter((element) => element.matches(".drawing-reach > *"));
    if (found.length < 2 || found[0].dataset.node) return found[0];
    const point = new DOMPoint(x, y).matrixTransform(found[0].getScreenCTM().inverse());
    const gap = (path, along) => {
      const near = path.getPointAtLength(along);
      return Math.hypot(near.x - point.x, near.y - point.y);
    };
    const distance = (path) => {
      let [best, step] = [path.getTotalLength() / 2, path.getTotalLength() / 4];
      for (; step > 0.1; step /= 2) best += gap(path, best + step / 8) < gap(path, best - step / 8) ? step : -step;
      return gap(path, best);
    };
    const distances = found.map(distance);
    return found[distances.indexOf(Math.min(...distances))];
  }

  /** Show the part `box` of a picture, or with none the whole. */
  function look(svg, box) {
    const whole = svg.zoom?.whole ?? svg.getAttribute("viewBox");
    svg.zoom = box && { whole, box };
    svg.setAttribute("viewBox", box ? box.join(" ") : whole);
  }

  async function png(svg) {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    const scale = PNG_PIXELS / Math.max(image.width, image.height);
    const canvas = grace.element("canvas", { width: image.width * scale, height: image.height * scale });
    const context = canvas.getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  async function save(name, format) {
    const text = await grace.ask("save-drawing", { drawing: shown.get(name).drawing, format, title: titleOf(name) });
    if (!text) return;
    if (format === "png") grace.download(`${name}.png`, await png(text), "image/png");
    else if (format === "svg") grace.download(`${name}.svg`, text, "image/svg+xml");
    else grace.download(`${name}.tex`, text, "application/x-tex");
  }

  document.addEventListener("click", ({ target, clientX, clientY }) => {
    const view = target.closest(".drawing");
    const action = target.closest("[data-drawing]")?.dataset.drawing;
    if (action === "enlarge") view.classList.toggle("drawing-enlarged");
    else if (action && shown.has(view.id)) save(view.id, action);
    if (!picture(target) || drag?.moved) return;
    const { edge, node } = at(clientX, clientY)?.dataset ?? {};
    const click = edge ? { edge: JSON.parse(edge) } : node ? { node: JSON.parse(node) } : {};
    grace.set(`${view.id}-click`, { data: { ...click, at: Date.now() } });
    for (const listener of listeners) listener(view.id, click);
  });

  document.addEventListener("dblclick", ({ target }) => picture(target) && look(picture(target), null));

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") document.querySelector(".drawing-enlarged")?.classList.remove("drawing-enlarged");
  });

  document.addEventListener("wheel", (event) => {
    const svg = picture(event.target);
    if (!svg) return;
    const { x, y, width, height } = svg.viewBox.baseVal;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const factor = Math.max(Math.exp(event.deltaY / 400), 100 / width);
    const box = [at.x - (at.x - x) * factor, at.y - (at.y - y) * factor, width * factor, height * factor];
    look(svg, box[2] < svg.getAttribute("width") ? box : null);
  });

  document.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
    const svg = picture(target);
    drag = svg?.zoom ? { svg, clientX, clientY, box: svg.zoom.box, scale: svg.getScreenCTM().a } : null;
  });

  document.addEventListener("pointermove", ({ target, buttons, clientX, clientY }) => {
    pointed?.classList.remove("pointed");
    pointed = picture(target) && !buttons ? at(clientX, clientY) : null;
    pointed?.classList.add("pointed");
    if (!drag || !buttons) return;
    const [right, down] = [clientX - drag.clientX, clientY - drag.clientY];
    const [x, y, ...size] = drag.box;
    drag.moved ||= Math.hypot(right, down) > 4;
    if (drag.moved) look(drag.svg, [x - right / drag.scale, y - down / drag.scale, ...size]);
  });

  grace.drawings = {
    at,
    show,
    save,
    /** Call `listener(name, {edge} | {node} | {})` after each click in a view. */
    onClick: (listener) => listeners.push(listener),
    /** The views that are on screen now. */
    visible: () =>
      [...shown.keys()].filter((name) => part(name, "svg")?.checkVisibility()).map((name) => ({ name, title: titleOf(name) })),
  };

  (window.dash_clientside ??= {}).drawings = { show };
})();
