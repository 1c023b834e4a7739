// News that shows for a few seconds, and that a screen reader says.

import { el } from "../core/dom.js";

const MOST = 3;
const SHOWN_MS = 7000;

const toasts = document.getElementById("toasts");

export const clearToasts = () => toasts.replaceChildren();

export function toast({ icon, kind, text, tone }) {
  const news = el("div.toast", { class: tone }, icon, el("p.grow", el("small", kind), text));
  toasts.append(news);
  if (toasts.children.length > MOST) toasts.firstChild.remove();
  setTimeout(() => news.remove(), SHOWN_MS);
}
