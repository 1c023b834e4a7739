// A modal dialog, which the browser makes work by keyboard.

import { el } from "../core/dom.js";

/** Opens it. It is gone once closed, by Escape too, or when the page's signal ends. */
export function openDialog({ title, content, wide, signal }) {
  const dialog = el(
    "dialog",
    { "aria-label": title, class: wide && "wide", onclose: () => dialog.remove() },
    el("div.stack", el("h2", title), content),
  );
  signal.addEventListener("abort", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
