// The pipeline's health, from its status.

import { el } from "../core/dom.js";
import { count, dotted, number } from "../core/format.js";
import { link } from "../core/links.js";
import { json } from "../core/requests.js";
import { chart } from "./chart.js";
import { bar, facts, figure, panel, when } from "./layout.js";
import { live } from "./live.js";
import { warning } from "./states.js";

const EVERY_MS = 2000;
const SPAN_MS = 120_000;

export function vitals(signal) {
  let readings = [];
  async function load() {
    const [status, catalog] = await Promise.all([
      json("v1/admin/status", { signal }),
      json("v1/achievements", { query: { limit: 1 }, signal }),
    ]);
    const time = performance.now();
    readings = readings.filter((reading) => reading.time > time - SPAN_MS - EVERY_MS);
    readings.push({ time, records: status.records });
    return { status, players: catalog.players, rates: rates(readings) };
  }
  return live({ load, draw, every: EVERY_MS, signal });
}

const rates = (readings) =>
  readings.slice(1).map(({ time, records }, before) => {
    const rate = (1000 * (records - readings[before].records)) / (time - readings[before].time);
    return { time, value: Math.max(0, rate < 10 ? Math.round(rate * 10) / 10 : Math.round(rate)) };
  });

function draw({ status, players, rates }) {
  const rejects = Object.values(status.rejects.by_reason).reduce((sum, some) => sum + some, 0);
  return el(
    "div.stack",
    status.instances.length === 0 && warning("No instance is folding events."),
    el(
      "dl.figures",
      figure("Event rate", number(rates.at(-1)?.value), "a second"),
      figure("Lag", number(status.lag), "still to fold"),
      figure("Players", number(players), "seen so far"),
      figure(
        "Rejects",
        number(rejects) + (status.rejects.complete ? "" : "+"),
        el("a", { href: link("rejects") }, "see why"),
      ),
    ),
    panel(
      "Event rate",
      "Records a second, Laurel's own included",
      el(
        "div.padded",
        rates.length > 1 ? chart(rates, "Event rate") : el("p.chart.waiting", "Measuring…"),
      ),
    ),
    panel(
      "Pipeline",
      null,
      el("div.padded.stack", pipeline(status), status.backfills.map(backfill)),
    ),
  );
}

function pipeline(status) {
  const deploy = status.deploys.at(-1);
  return facts({
    Catalog: `${count(status.achievements, "achievement")}, deploy ${deploy.number}`,
    Deployed: [when(deploy.when), dotted([deploy.who && ` by ${deploy.who}`, deploy.reason])],
    Instances: number(status.instances.length),
    Imports: status.imports.length > 0 && `${number(status.imports.length)} under way`,
  });
}

const backfill = ({ deploy, done, total }) =>
  el(
    "div.meter",
    el(
      "p.spread",
      `Backfill of deploy ${deploy}`,
      el("small.muted", `${number(done)} of ${number(total)}`),
    ),
    bar(done, total, `Backfill of deploy ${deploy}`),
  );
