// A list of unlocks and notices.

import { el } from "../core/dom.js";
import { dotted, pairs } from "../core/format.js";
import { points, when } from "./layout.js";
import { icon } from "./trophy.js";

/** `headline` words one entry. */
export const entryList = (entries, headline) =>
  el(
    "ol.list.arriving",
    entries.map((entry) =>
      el(
        "li.entry",
        { "data-key": `${entry.sequence} ${entry.player}`, "data-kind": entry.kind },
        icon(entry),
        el("div.grow", el("p", headline(entry)), el("small.muted", particulars(entry))),
        el("div.end", points(entry.points), when(entry.time)),
      ),
    ),
  );

const particulars = (entry) =>
  dotted([entry.owner, entry.scope?.join(", "), pairs(entry.reward), pairs(entry.context)]);
