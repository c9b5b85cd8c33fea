// Draws the page's charts, and draws them again for another width or for paper. Opened as report.html#export, the
// page is instead a list of its charts, one a line: the name, then the SVG file in Base64.
(() => {
  const PAPER_WIDTH = 680;
  const EXPORT_WIDTH = 820;
  const figures = [...document.querySelectorAll("figure[data-chart]")];
  const changes = new Map();
  let drawnWidth = 0;
  let printing = false;

  // XML allows no control characters, and an exported chart is XML.
  const chartOf = figure =>
    JSON.parse(figure.dataset.chart, (_, value) => typeof value === "string" ? value.replace(/\p{Cc}/gu, " ") : value);

  function draw(figure) {
    const width = drawnWidth;
    const { height, option } = Charts.layout({ ...chartOf(figure), ...changes.get(figure) }, width);
    echarts.dispose(figure);
    figure.style.height = `${height}px`;
    echarts.init(figure, null, { renderer: "svg", width, height }).setOption(option);
  }

  function drawAll(width) {
    if (width === drawnWidth || width < 100) return;
    drawnWidth = width;
    figures.forEach(draw);
  }

  function exported(figure) {
    const svg = figure.querySelector("svg").cloneNode(true);
    svg.removeAttribute("style");
    svg.setAttribute("viewBox", `0 0 ${svg.getAttribute("width")} ${svg.getAttribute("height")}`);
    svg.setAttribute("data-digest", figure.dataset.digest);
    const bytes = new TextEncoder().encode(new XMLSerializer().serializeToString(svg) + "\n");
    return `svg ${chartOf(figure).id} ${btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""))}`;
  }

  if (location.hash === "#export") {
    drawAll(EXPORT_WIDTH);
    const list = document.createElement("pre");
    list.textContent = ["", "", ...figures.map(exported), ""].join("\n");
    document.body.replaceChildren(list);
    return;
  }

  const calculator = document.querySelector("#calculator");
  if (calculator) {
    Calculator.start(calculator, mark => calculator.querySelectorAll("figure").forEach(map => {
      changes.set(map, { mark });
      if (drawnWidth) draw(map);
    }));
  }

  const fit = () => printing || drawAll(document.querySelector("#summary").clientWidth);
  const unfold = () => document.getElementById(location.hash.slice(1))?.setAttribute("open", "");
  addEventListener("hashchange", unfold);
  unfold();
  let pending;
  addEventListener("resize", () => {
    clearTimeout(pending);
    pending = setTimeout(fit, 150);
  });
  addEventListener("beforeprint", () => {
    printing = true;
    drawAll(PAPER_WIDTH);
  });
  addEventListener("afterprint", () => {
    printing = false;
    fit();
  });
  fit();
})();
