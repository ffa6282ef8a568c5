// The browser's half of chart.py. The user's text is only ever set as `textContent`.
const HEIGHT = 430;
const MARGIN = { left: 62, right: 12, top: 8, bottom: 44 };
const HOVER_PIXELS = 12;
const TOOLS = ["Select", "Lasso", "Zoom", "Pan"];
// A series is one path, however many points it has. Each mark is drawn from its point.
const MARKS = {
  dot: { outline: "h0", width: 7 },
  diamond: { outline: "m0 -8l8 8l-8 8l-8 -8z", width: 1.2 },
  star: { outline: "m0 -9l5.3 16.3l-13.9 -10.1h17.2l-13.9 10.1z", width: 1, isFilled: true },
};

function add(parent, tag, attributes = {}, text = "") {
  const isSvg = tag === "svg" || parent instanceof SVGElement;
  const element = isSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

const scaled = ([low, high], factor) => {
  const [middle, half] = [(low + high) / 2, (factor * (high - low)) / 2];
  return [middle - half, middle + half];
};

function extent(values) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  return high - low > 1e-9 * Math.abs(high) ? scaled([low, high], 1.12) : [low - 1, high + 1];
}

function ticks([low, high]) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 8));
  const step = power * [1, 2, 5, 10].find((each) => (high - low) / (each * power) < 9);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, at) => Number(((first + at) * step).toPrecision(12)));
}

const convert = (value, [a, b], [c, d]) => c + ((value - a) / (b - a)) * (d - c);

function render({ model, el }) {
  const root = add(el, "div", { class: "lsalab-chart" });
  const [bar, svg, legend] = [add(root, "div"), add(root, "svg"), add(root, "div")];
  const tooltip = add(root, "div", { role: "tooltip", hidden: "" });
  svg.setAttribute("height", HEIGHT);
  const hidden = new Set();
  // `view` is the range of each axis in the data's units, and `frame` is the same in pixels.
  let view, frame, region, trail, tool;

  const series = () => model.get("figure").series;
  const visible = () => series().filter((each) => !hidden.has(each));
  const toPixels = (point) => point.map((value, axis) => convert(value, view[axis], frame[axis]));
  const toData = (pixel) => pixel.map((value, axis) => convert(value, frame[axis], view[axis]));
  const isInFrame = ([x, y]) =>
    x >= frame[0][0] && x <= frame[0][1] && y <= frame[1][0] && y >= frame[1][1];
  const pointer = (event) => {
    const box = svg.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const placed = (each) =>
    each.points
      .map((point, at) => ({ each, at, pixel: toPixels(point) }))
      .filter(({ pixel }) => isInFrame(pixel));
  const texts = () => visible().filter((each) => each.numbers).flatMap(placed);

  function drawAxes() {
    const [[left, right], [bottom, top]] = frame;
    const [across, up] = model.get("figure").titles;
    const line = (d) => add(svg, "path", { class: "axis", d });
    line(`M${left} ${top}V${bottom}H${right}`);
    for (const value of ticks(view[0])) {
      const [x] = toPixels([value, 0]);
      line(`M${x} ${bottom + 4}V${value ? bottom : top}`);
      add(svg, "text", { class: "x-tick", x, y: bottom + 17 }, value);
    }
    for (const value of ticks(view[1])) {
      const [, y] = toPixels([0, value]);
      line(`M${left - 4} ${y}H${value ? left : right}`);
      add(svg, "text", { class: "y-tick", x: left - 7, y: y + 4 }, value);
    }
    add(svg, "text", { class: "x-title", x: (left + right) / 2, y: HEIGHT - 6 }, across);
    add(svg, "text", { transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)` }, up);
  }

  function draw() {
    if (!svg.clientWidth) return;
    frame = [[MARGIN.left, svg.clientWidth - MARGIN.right], [HEIGHT - MARGIN.bottom, MARGIN.top]];
    svg.replaceChildren();
    drawAxes();
    const selected = new Set(model.get("selected"));
    for (const each of visible()) {
      const { outline, width, isFilled } = MARKS[each.mark];
      const look = { stroke: each.colour, "stroke-width": width, fill: isFilled ? each.colour : "none" };
      const isFaded = ({ at }) => Boolean(selected.size && each.numbers && !selected.has(each.numbers[at]));
      const points = placed(each);
      for (const faded of [true, false]) {
        const marks = points.filter((point) => isFaded(point) === faded);
        const d = marks.map(({ pixel }) => `M${pixel.join(" ")}${outline}`).join("");
        add(svg, "path", { class: each.mark, d, opacity: faded ? 0.25 : 1, ...look });
      }
    }
    region = add(svg, "path", { class: "region" });
  }

  function show(ranges) {
    view = ranges;
    draw();
  }

  function fit() {
    const points = series().flatMap((each) => each.points);
    show([0, 1].map((axis) => extent(points.map((point) => point[axis]))));
  }

  function load() {
    hidden.clear();
    legend.replaceChildren();
    for (const each of series()) {
      const entry = add(legend, "button", { class: "entry", "aria-pressed": true });
      add(entry, "span", { style: `color:${each.colour}` }, { dot: "● ", diamond: "◇ ", star: "★ " }[each.mark]);
      add(entry, "bdi", {}, each.name);
      entry.onclick = () => {
        if (!hidden.delete(each)) hidden.add(each);
        entry.setAttribute("aria-pressed", !hidden.has(each));
        draw();
      };
    }
    fit();
  }

  function hover([x, y]) {
    const distance = ({ pixel }) => Math.hypot(pixel[0] - x, pixel[1] - y);
    const near = texts().filter((point) => distance(point) < HOVER_PIXELS);
    tooltip.hidden = !near.length;
    if (!near.length) return;
    const { each, at } = near.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    tooltip.replaceChildren();
    add(tooltip, "b", {}, each.sources[at]);
    add(tooltip, "div", { dir: "auto" }, each.texts[at]);
    // It opens towards the middle, where there is room.
    const left = x < svg.clientWidth / 2 ? x + 14 : x - 14 - tooltip.offsetWidth;
    const top = bar.offsetHeight + (y < HEIGHT / 2 ? y : y - tooltip.offsetHeight);
    Object.assign(tooltip.style, { left: `${Math.max(left, 0)}px`, top: `${top}px` });
  }

  function outline() {
    const [[x, y], [u, v]] = [trail[0], trail.at(-1)];
    return tool === "Lasso" ? `M${trail.join("L")}Z` : `M${x} ${y}H${u}V${v}H${x}Z`;
  }

  function select() {
    const [shape, canvas] = [new Path2D(outline()), new OffscreenCanvas(1, 1).getContext("2d")];
    const inside = texts().filter(({ pixel }) => canvas.isPointInPath(shape, ...pixel));
    model.set("selected", inside.map(({ each, at }) => each.numbers[at]));
    model.save_changes();
  }

  function zoom() {
    const [from, to] = [trail[0], trail.at(-1)];
    if (from.some((value, axis) => Math.abs(value - to[axis]) < 4)) return;
    view = [0, 1].map((axis) => [toData(from)[axis], toData(to)[axis]].sort((a, b) => a - b));
  }

  function pan() {
    const [from, to] = trail.slice(-2).map(toData);
    show(view.map((range, axis) => range.map((end) => end + from[axis] - to[axis])));
  }

  svg.onpointerdown = (event) => {
    if (event.button) return;
    svg.setPointerCapture(event.pointerId);
    trail = [pointer(event)];
    tooltip.hidden = true;
  };
  svg.onpointermove = (event) => {
    if (!trail) return hover(pointer(event));
    trail.push(pointer(event));
    if (tool === "Pan") pan();
    else region.setAttribute("d", outline());
  };
  svg.onlostpointercapture = () => {
    if (tool === "Zoom") zoom();
    else if (tool !== "Pan") select();
    trail = null;
    draw();
  };
  svg.onpointerleave = () => (tooltip.hidden = true);

  const buttons = TOOLS.map((name) => add(bar, "button", {}, name));
  for (const button of buttons) {
    button.onclick = () => {
      tool = button.textContent;
      for (const each of buttons) each.setAttribute("aria-pressed", each === button);
    };
  }
  buttons[0].click();
  add(bar, "button", {}, "Zoom out").onclick = () => show(view.map((range) => scaled(range, 2)));
  add(bar, "button", {}, "Show all").onclick = fit;

  load();
  model.on("change:figure", load);
  model.on("change:selected", draw);
  const sizes = new ResizeObserver(draw);
  sizes.observe(root);
  return () => sizes.disconnect();
}

export default { render };
