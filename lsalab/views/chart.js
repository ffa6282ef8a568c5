// The browser's half of chart.py, which puts plotly.js above this as `module.exports`.
const Plotly = module.exports;

const CONFIG = {
  // Plotly's own bar has a button that uploads the chart, and so the texts, to its cloud.
  modeBarButtons: [["select2d", "lasso2d"], ["zoom2d", "pan2d", "zoomOut2d", "autoScale2d"]],
  showSendToCloud: false,
  displaylogo: false,
  displayModeBar: true,
};

async function render({ model, el }) {
  const chart = el.appendChild(document.createElement("div"));
  const draw = () => {
    const { data, layout } = structuredClone(model.get("figure"));
    return Plotly.react(chart, data, layout, CONFIG);
  };
  const select = (event) => {
    const numbers = (event?.points ?? []).map((point) => point.customdata);
    model.set("selected", numbers.filter(Number.isInteger));
    model.save_changes();
  };
  await draw();
  for (const event of ["plotly_selected", "plotly_deselect"]) chart.on(event, select);
  model.on("change:figure", draw);
  const sizes = new ResizeObserver(() => chart.offsetWidth && Plotly.Plots.resize(chart));
  sizes.observe(el);
  return () => {
    sizes.disconnect();
    Plotly.purge(chart);
  };
}

export default { render };
