// Draws frame time against crowd size, on two logarithmic axes.
import { formatCount, type Measurement } from "./harness.ts";
import { formatTime } from "./report.ts";

const PLOT = { left: 70, right: 600, top: 40, bottom: 350 };
const FRAME_MS = 1000 / 60;
const SERIES = [
  { key: "grid sampler", label: "Hand-written JS", colour: "#8a8f98" },
  { key: "js", label: "JS path", colour: "#d9822b" },
  { key: "wasm", label: "WASM", colour: "#1f6feb" },
];

/** The powers of ten that span some values, and where a value lies between `from` and `to`. */
function logAxis(values: number[], from: number, to: number): { ticks: number[]; at: (value: number) => number } {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const high = Math.ceil(Math.log10(Math.max(...values)));
  return {
    ticks: Array.from({ length: high - low + 1 }, (_, k) => 10 ** (low + k)),
    at: (value) => Math.round(from + ((to - from) * (Math.log10(value) - low)) / (high - low)),
  };
}

function text(x: number, y: number, words: string, anchor: string, colour: string = "#444"): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${colour}">${words}</text>`;
}

export function drawChart(measurements: Measurement[]): string {
  const points = measurements.map(({ size = 1, ms = {} }) => ({ size, ms }));
  const sizes = points.map(({ size }) => size);
  const times = points.flatMap(({ ms }) => Object.values(ms));
  const x = logAxis(sizes, PLOT.left, PLOT.right);
  const y = logAxis(times, PLOT.bottom, PLOT.top);
  const across = (ms: number): string => `d="M${PLOT.left} ${y.at(ms)}H${PLOT.right}"`;
  const shapes = [
    `<rect width="740" height="400" fill="#fff"/>`,
    text(PLOT.left, 22, "Time of one dodge, on one thread", "start", "#111"),
    text((PLOT.left + PLOT.right) / 2, 390, "Agents", "middle"),
    ...x.ticks.map((size) => text(x.at(size), PLOT.bottom + 20, formatCount(size), "middle")),
    ...y.ticks.map(
      (ms) => `<path ${across(ms)} stroke="#e4e6ea"/>${text(PLOT.left - 8, y.at(ms) + 4, formatTime(ms), "end")}`,
    ),
    `<path ${across(FRAME_MS)} stroke="#c9302c" stroke-dasharray="6 4"/>`,
    text(PLOT.right + 10, y.at(FRAME_MS) + 4, "60 Hz", "start", "#c9302c"),
  ];
  for (const { key, label, colour } of SERIES) {
    const places = points.map(({ size, ms }) => [x.at(size), y.at(ms[key])]);
    shapes.push(`<polyline points="${places.join(" ")}" fill="none" stroke="${colour}" stroke-width="2.5"/>`);
    shapes.push(...places.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3.5" fill="${colour}"/>`));
    shapes.push(text(PLOT.right + 10, places[places.length - 1][1] + 4, label, "start", colour));
  }
  const frame = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 400" font-family="sans-serif" font-size="13"`;
  return `<svg ${frame}>\n${shapes.join("\n")}\n</svg>\n`;
}
