// A line over time.

import { el, svg } from "../core/dom.js";
import { number } from "../core/format.js";

const SIDE = 100;

/** `samples` are two or more of `{time, value}`, oldest first. */
export function chart(samples, name) {
  const span = samples.at(-1).time - samples[0].time;
  const top = roundUp(Math.max(1, ...samples.map((sample) => sample.value)));
  const x = (sample) => (SIDE * (sample.time - samples[0].time)) / span;
  const line = samples.map((sample) => `${x(sample)},${SIDE * (1 - sample.value / top)}`).join(" ");
  return el(
    "figure.chart",
    { role: "img", "aria-label": `${name}, now ${number(samples.at(-1).value)}` },
    el(
      "div.scale",
      [top, top / 2, 0].map((value) => el("small", number(value))),
    ),
    svg(
      "svg",
      { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: "none" },
      [0, SIDE / 2, SIDE].map((y) => svg("line", { x2: "100%", y1: y, y2: y })),
      svg("polygon", { points: `0,${SIDE} ${line} ${SIDE},${SIDE}` }),
      svg("polyline", { points: line }),
    ),
    el("figcaption.spread", el("small", `${Math.round(span / 1000)} s ago`), el("small", "now")),
  );
}

function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(value));
  return unit * [1, 2, 4, 6, 8, 10].find((step) => step * unit >= value);
}
