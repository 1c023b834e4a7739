import { may } from "../core/access.js";
import { el, prose } from "../core/dom.js";
import { label, moment } from "../core/format.js";
import { badge, facts, heading, playerLink, when } from "../parts/layout.js";
import { paged } from "../parts/paged.js";
import { empty, needsAdmin } from "../parts/states.js";

export const rejectsPage = ({ signal }) => [
  heading("Rejects", "Events that were set aside, or that counted in spite of a problem."),
  el(
    "section.panel.rejects",
    may("admin")
      ? paged({
          address: "v1/admin/rejects",
          list: "rejects",
          query: () => ({ limit: 25 }),
          draw,
          every: 5000,
          signal,
        })
      : needsAdmin("rejected events"),
  ),
];

const draw = ({ rejects }) =>
  rejects.length === 0
    ? empty("check", "No rejects", "Nothing has been set aside in the last 30 days.")
    : el("ol.list", rejects.map(row));

const row = (reject) =>
  el(
    "li",
    { "data-key": `${reject.partition} ${reject.offset} ${reject.detail}` },
    el(
      "div.grow.meter",
      el(
        "div.spread",
        el(
          "div.row",
          el("h2", label(reject.reason)),
          reject.counted ? badge("Still counted", "gold") : badge("Set aside", "bad"),
          reject.player && playerLink(reject.player),
        ),
        el("small.muted", when(reject.receipt)),
      ),
      el("p", prose(reject.detail)),
      el(
        "details",
        el("summary", "The event"),
        facts({
          Type: reject.type,
          Id: reject.event,
          Received: moment(reject.receipt),
          Place: `partition ${reject.partition}, offset ${reject.offset}`,
        }),
        reject.original && el("pre", reject.original),
      ),
    ),
  );
