// The small pieces that every page is made of.

import { el } from "../core/dom.js";
import { ago, moment, number } from "../core/format.js";
import { link } from "../core/links.js";

const TONES = ["good", "gold", "blue", "violet", "bad"];

export const heading = (title, summary, { before, after } = {}) =>
  el("div.heading", before, el("div.titles", el("h1", title), el("p", summary)), after);

export const panel = (title, aside, ...content) =>
  el(
    "section.panel",
    { "aria-label": title },
    el("header", el("h2", title), el("small.muted", aside)),
    content,
  );

export const figure = (name, value, note, tone) =>
  el(
    "div.panel.figure",
    { class: tone },
    el("dt", name),
    el("dd", el("strong", value), el("small.muted", note)),
  );

/** A list of names and values, without those that have none. */
export const facts = (values) =>
  el(
    "dl.facts",
    Object.entries(values)
      .filter(([, value]) => value)
      .map(([name, value]) => [el("dt", name), el("dd", value)]),
  );

export const badge = (text, tone) => el("span.badge", { class: tone }, text);

export const bar = (value, max, name, tone) =>
  el("progress", { value: Math.max(0, value ?? 0), max, "aria-label": name, class: tone });

export const when = (time) => el("time", { datetime: time, title: moment(time) }, ago(time));

export const points = (value) => value > 0 && el("span.points", `${number(value)} pts`);

/** `bdi` keeps a name that runs right to left from turning the words beside it. */
export const playerLink = (player) => el("a", { href: link("players", player) }, el("bdi", player));

export function avatar(player) {
  const letters = [...player];
  const tone =
    TONES[letters.reduce((sum, letter) => sum + letter.codePointAt(0), 0) % TONES.length];
  return el(`span.avatar.${tone}`, { "aria-hidden": "true" }, letters[0].toUpperCase());
}

export const field = (name, control, hint) =>
  el("label.field", name, control, hint && el("small", hint));
