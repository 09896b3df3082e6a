// The report of a turn that went wrong.

import { $, h, saveAs, say } from "../shared/common.js";
import { dialog } from "../shared/dialog.js";
import { action, editing } from "../shared/editing.js";
import { fetchPaired, getPaired } from "../shared/link.js";
import { scoreList } from "../shared/parts.js";
import { date, tr } from "../shared/words.js";

const FILE = "farkle-turn.zip";

export async function report() {
  const note = h("textarea", { rows: 3, maxlength: 500, "data-first": "", placeholder: tr("For example: I kept two 1s, but it scored only one.") });
  const { saved, scores } = await getPaired("/api/saved-turn");

  async function download() {
    await saveAs(FILE, await fetchPaired(`/api/report.zip?note=${encodeURIComponent(note.value)}`));
    say("reported", tr("{file} is in your downloads. Nothing has been sent. Give it to whoever set up the scorer, or attach it to a bug report where you got the program.", { file: FILE }));
    $("reported").scrollIntoView(false);
  }

  dialog(tr("Was a score wrong?"),
    h("div", { class: "fields" },
      h("p", {}, tr("To put the score right, tap the turn on the score sheet. To help get the fault mended, save the turn as a file.")),
      h("label", { class: "above" }, tr("What went wrong?"), note),
      action(tr("Save the last turn and download it"), () => editing({ anyGame: true })("save-turn").then(download), { class: "main" }),
      saved && action([tr("Download the turn saved on {date}", { date: date(saved, true) }), scoreList(scores)], download),
      h("p", { id: "reported", class: "banner", role: "status" }),
      h("p", { class: "quiet" }, tr("The file holds your words, the camera's pictures, the players' names, the settings and the recent log, but not the pairing code."))));
}
