// The choices that every page offers: the browser's voice, and the table's language.

import { wireChime } from "../shared/chime.js";
import { $, fill, h } from "../shared/common.js";
import { editing } from "../shared/editing.js";
import { box, news, usable } from "../shared/link.js";
import { inOrder } from "../shared/notices.js";
import { wireVoice } from "../shared/voice.js";
import { language, languages, tr } from "../shared/words.js";

const chooser = (id, label, options) =>
  h("label", { class: "chooser" }, h("span", {}, label), h("select", { id }, Object.entries(options).map(([value, text]) => h("option", { value }, text))));

export function offerSettings() {
  fill($("settings"),
    chooser("voice", tr("Voice"), { off: tr("Off"), turns: tr("Turns"), rolls: tr("Every roll") }),
    chooser("language", tr("Language"), languages));
  wireVoice();
  wireChime();
  const chosen = $("language");
  const show = () => (chosen.parentElement.hidden = !(usable() && box.owner));
  chosen.value = language;
  chosen.onchange = () => inOrder(() => editing({ anyGame: true })("language", { language: chosen.value }));
  news.addEventListener("change", show);
  show();
}
