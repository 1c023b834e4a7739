// Granting and revoking by hand.

import { el } from "../core/dom.js";
import { json } from "../core/requests.js";
import { openDialog } from "../parts/dialog.js";
import { form } from "../parts/form.js";
import { field } from "../parts/layout.js";
import { toast } from "../parts/toasts.js";
import { icon, isKind, scopeNames } from "../parts/trophy.js";

const STORED_NAME = "laurel.by";

export function openGrant(player, card, rule, signal) {
  const above = rule.tiers.filter(({ tier }) => tier > card.tier || rule.repeat !== "once");
  open(
    { player, rule, signal },
    {
      verb: "Grant",
      effect:
        "It counts as earned and is paid, with any lower tiers. What was revoked is only restored.",
      tiers: above.length > 0 ? above : rule.tiers,
      scope: card.scope,
    },
  );
}

export function openRevoke(player, card, rule, signal) {
  const last = card.earned?.at(-1);
  open(
    { player, rule, signal },
    {
      verb: "Revoke",
      effect:
        "It goes, with any higher tiers, and is barred until granted. Paid rewards stay paid.",
      tone: "bad",
      tiers: rule.tiers.filter(({ tier }) => tier <= card.tier).reverse(),
      scope: last?.scope,
      owner: last?.owner,
    },
  );
}

function open({ player, rule, signal }, { verb, effect, tone, tiers, scope = [], owner }) {
  // A share is the player's own, whichever owner it came through.
  const hasOwner = isKind(rule, "owner") && !isKind(rule, "share");
  const scopeParts = rule.repeat === "each" ? scopeNames(rule) : [];
  const text = (name, value) => el("input", { name, value, required: true, autocomplete: "off" });
  const options = tiers.map(({ tier, name }) => el("option", { value: tier }, `${tier}: ${name}`));
  // One for each opening, so that sending again after a timeout does nothing twice.
  // `crypto.randomUUID` would need HTTPS.
  const requestId = crypto.getRandomValues(new Uint32Array(4)).join("-");

  async function send(data) {
    const body = {
      player,
      achievement: rule.id,
      tier: Number(data.get("tier") ?? tiers[0].tier),
      scope: data.getAll("scope"),
      owner: data.get("owner") ?? undefined,
      reason: data.get("reason"),
      by: data.get("by"),
    };
    const { command } = await json(`v1/admin/${verb.toLowerCase()}`, { body, requestId });
    localStorage.setItem(STORED_NAME, body.by);
    dialog.close();
    toast({
      icon: icon(rule),
      kind: `${verb} recorded`,
      text: `${rule.name}, as command ${command}`,
    });
  }

  const dialog = openDialog({
    title: `${verb} ${rule.name}`,
    content: [
      el("p.muted", "For ", el("strong", el("bdi", player)), ". ", effect),
      hasOwner && el("p.muted", "This is the owner's unlock, so it is done to the whole owner."),
      form({
        fields: [
          rule.tiers.length > 1 && field("Tier", el("select", { name: "tier" }, options)),
          hasOwner && field("Owner", text("owner", owner)),
          scopeParts.map((part, at) => field(`Scope: ${part}`, text("scope", scope[at]))),
          field("Reason", text("reason"), "It is kept for good, so leave out personal data."),
          field("Your name", text("by", localStorage.getItem(STORED_NAME))),
        ],
        others: el("button.button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
        button: el("button.button.primary", { class: tone }, verb),
        send,
      }),
    ],
    signal,
  });
}
