import { revealing } from "../core/access.js";
import { el, patch } from "../core/dom.js";
import { dotted, label, number, pairs } from "../core/format.js";
import { readAchievements, readCatalog } from "../core/lists.js";
import { path } from "../core/requests.js";
import { entryList } from "../parts/entries.js";
import { avatar, badge, heading, panel } from "../parts/layout.js";
import { live } from "../parts/live.js";
import { paged } from "../parts/paged.js";
import { empty } from "../parts/states.js";
import { toast } from "../parts/toasts.js";
import { icon } from "../parts/trophy.js";
import { followNews } from "../player/news.js";
import { progressList } from "../player/progress.js";

// These come so often that they would push an unlock's toast away.
const UNANNOUNCED = ["progress", "refused"];

export function playerPage({ subject: player, signal }) {
  const summary = el("span");
  const connection = el("span", { role: "status" });
  const list = progressList(player, () => progress.redraw(), signal);
  let rules = new Map();
  let following = false;

  async function load() {
    const page = await readAchievements(path`v1/players/${player}/achievements`, signal);
    // At first, and after a deploy that added one.
    if (page.achievements.some((card) => !rules.has(card.id))) {
      rules = new Map((await readCatalog(signal)).achievements.map((rule) => [rule.id, rule]));
    }
    patch(
      summary,
      `${number(page.points)} points · ${number(page.unlocked)} of ${number(page.total)} unlocked`,
    );
    if (!following) followNews({ player, after: page.sequence, onEntry, onConnected, signal });
    following = true;
    return page;
  }

  function onEntry(entry) {
    progress.refresh();
    log.refresh();
    if (!UNANNOUNCED.includes(entry.kind)) announce(entry);
  }

  const onConnected = (connected) =>
    patch(connection, connected ? badge("Live", "good pulse") : badge("Reconnecting", "bad"));

  const progress = live({ load, draw: (page) => list.draw(page, rules), every: 2000, signal });
  const log = paged({
    address: path`v1/players/${player}/log`,
    list: "entries",
    query: () => ({ limit: 15, ...revealing() }),
    draw: drawLog,
    every: 5000,
    signal,
  });
  return [
    heading(el("bdi", player), summary, { before: avatar(player), after: connection }),
    el(
      "div.split",
      panel("Achievements", list.filter, progress),
      panel("Log", "Newest first", log),
    ),
  ];
}

const drawLog = ({ entries }) =>
  entries.length === 0
    ? empty(
        "clock",
        "Nothing in the log",
        "This id has had no unlock or notice. Ids are compared exactly.",
      )
    : entryList(entries, (entry) => entry.text);

const announce = (entry) =>
  toast(
    entry.kind === "unlock"
      ? {
          icon: icon(entry),
          kind: "Achievement unlocked",
          text: dotted([entry.name, pairs(entry.reward)]),
          tone: "gold",
        }
      : { icon: icon(entry), kind: label(entry.kind), text: entry.text },
  );
