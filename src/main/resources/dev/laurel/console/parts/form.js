// A form that is sent once at a time, and shows why it was refused.

import { el, patch } from "../core/dom.js";
import { warning } from "./states.js";

/** `send` takes the form's data, and throws what the user should read. */
export function form({ fields, button, others, send }) {
  const refusal = el("div", { hidden: true });
  async function onsubmit(event) {
    event.preventDefault();
    // Not `disabled`, which would take the keyboard's focus away.
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    refusal.hidden = true;
    try {
      await send(new FormData(event.target));
    } catch (problem) {
      patch(refusal, warning(problem.message));
      refusal.hidden = false;
    } finally {
      button.ariaDisabled = null;
    }
  }
  return el("form.stack", { onsubmit }, fields, refusal, el("footer", others, button));
}
