import { signIn } from "../core/access.js";
import { el } from "../core/dom.js";
import { form } from "../parts/form.js";
import { field } from "../parts/layout.js";

export function signInPage(onSignedIn) {
  const key = el("input", {
    name: "key",
    type: "password",
    autocomplete: "current-password",
    required: true,
    autofocus: true,
  });
  return el(
    "section.panel.stack.sign-in",
    el("img", { src: "console/logo.svg", alt: "", width: 52, height: 52 }),
    el("h1", "Sign in"),
    el("p.muted", "A read key shows the game. An admin key can also explain, grant and revoke."),
    form({
      fields: field("Key", key, "It is kept until you close this tab."),
      button: el("button.button.primary", "Sign in"),
      send: (data) => signIn(data.get("key").trim()).then(onSignedIn),
    }),
  );
}
