// "Why not?": the player's story for one achievement, folded afresh from the log.

import { el, patch } from "../core/dom.js";
import { number } from "../core/format.js";
import { Problem, lines, request } from "../core/requests.js";
import { openDialog } from "../parts/dialog.js";
import { bar } from "../parts/layout.js";
import { warning } from "../parts/states.js";

/** The dialog is modal, so a page runs one job at a time. Closing it cancels the job. */
export function openExplanation(player, achievement, signal) {
  const job = new AbortController();
  const progress = el("div.stack", { role: "status" });
  const story = el("pre.story", { tabindex: 0, hidden: true, "aria-label": "Explanation" });
  const close = el("button.button", { onclick: () => dialog.close() }, "Cancel");
  const dialog = openDialog({
    title: `${achievement.name}, for ${player}`,
    content: [progress, story, el("footer", close)],
    wide: true,
    signal,
  });
  dialog.addEventListener("close", () => job.abort());

  async function run() {
    patch(progress, el("p.muted", "Reading the log…"), el("progress", { "aria-label": "Read" }));
    const body = { player, achievement: achievement.id };
    for await (const line of lines(
      await request("v1/admin/explain", { body, signal: job.signal }),
    )) {
      const part = line ? JSON.parse(line) : {};
      if (part.done) return;
      if (part.problem) throw new Problem(part.problem.status, part.problem.detail);
      if ("line" in part) tell(part.line);
      if (part.of > 0) {
        patch(
          progress,
          el("p.muted", `Reading the log: ${number(part.read)} of ${number(part.of)} records`),
          bar(part.read, part.of, "Read"),
        );
      }
    }
    throw new Problem(0, "The explanation broke off before its end.");
  }

  function tell(line) {
    story.hidden = false;
    story.append(el(line.startsWith(" ") ? "span" : "strong", line));
  }

  run()
    .then(() => {
      progress.remove();
      // What is still missing is told last.
      story.scrollTop = story.scrollHeight;
    })
    .catch((problem) => patch(progress, warning(problem.message)))
    .finally(() => patch(close, "Close"));
}
