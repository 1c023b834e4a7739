// Light or dark: the system's choice, until the user makes one.

import { el, patch } from "../core/dom.js";
import { glyph } from "./glyphs.js";

const STORED = "laurel.theme";
const system = matchMedia("(prefers-color-scheme: dark)");

export function themeSwitch() {
  const button = el("button");
  const show = () => {
    const theme = localStorage.getItem(STORED) ?? (system.matches ? "dark" : "light");
    const dark = theme === "dark";
    document.documentElement.dataset.theme = theme;
    patch(button, glyph(dark ? "sun" : "moon"), dark ? "Light" : "Dark");
    button.ariaLabel = dark ? "Light theme" : "Dark theme";
    button.onclick = () => {
      localStorage.setItem(STORED, dark ? "light" : "dark");
      show();
    };
  };
  system.addEventListener("change", show);
  show();
  return button;
}
