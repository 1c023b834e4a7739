import { el, patch } from "../core/dom.js";
import { link } from "../core/links.js";
import { readCatalog } from "../core/lists.js";
import { heading } from "../parts/layout.js";
import { live } from "../parts/live.js";
import { empty } from "../parts/states.js";
import { hasStandings, icon, isKind } from "../parts/trophy.js";
import { contests } from "../standings/contests.js";
import { team } from "../standings/team.js";

export function standingsPage({ subject, signal }) {
  const chosenPart = el("div.stack");

  function draw({ achievements }) {
    const listed = achievements.filter(hasStandings);
    const chosen = subject
      ? listed.find(({ id }) => id === subject)
      : (listed.find((each) => isKind(each, "rank")) ?? listed[0]);
    if (chosen && !chosenPart.hasChildNodes()) {
      patch(
        chosenPart,
        chosen.description && el("p.muted", chosen.description),
        isKind(chosen, "rank", "first", "pool") ? contests(chosen, signal) : team(chosen, signal),
      );
    }
    const choice = (each) =>
      el(
        "a",
        { href: link("standings", each.id), "aria-current": each === chosen && "true" },
        icon(each),
        each.name,
      );
    return el(
      "div.stack",
      listed.length > 0 && el("nav.choices", { "aria-label": "Achievements" }, listed.map(choice)),
      !chosen && el("div.panel", none(subject)),
    );
  }

  return [
    heading("Standings", "Ranks, races, pools and team goals."),
    live({ load: () => readCatalog(signal), draw, every: 10_000, signal }),
    chosenPart,
  ];
}

const none = (subject) =>
  empty(
    "podium",
    subject ? `No standings for ${subject}` : "Nothing to compete for",
    "An achievement has standings if it has a rank, a first, a pool or an owner.",
  );
