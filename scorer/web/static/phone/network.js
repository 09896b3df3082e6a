// Giving the box another network, and how to join its own.

import { fill, h, isolated } from "../shared/common.js";
import { dialog } from "../shared/dialog.js";
import { action, field, form, mainButton } from "../shared/editing.js";
import { fetchPaired, getPaired } from "../shared/link.js";
import { tr } from "../shared/words.js";

const AS_TYPED = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

const ownNetwork = ({ name, password, picture, url }) =>
  h("details", {},
    h("summary", {}, tr("The box's own network")),
    h("p", {}, tr("Where it finds no network that it knows, the box offers {name}, with the password {password}. Join that, and open this address:", { name, password })),
    h("p", {}, h("a", { href: url }, url)),
    h("img", { src: picture, width: 200, alt: tr("A code that joins the box's own network") }));

export async function wifi() {
  const { network, hotspot, trouble, own } = await getPaired("/api/wifi");
  const name = field(tr("Network's name"), { name: "name", required: "", ...AS_TYPED });
  const found = h("div", { class: "row", role: "status" });

  async function look() {
    fill(found, tr("Looking for networks…"));
    const nearby = await getPaired("/api/wifi/nearby").finally(() => fill(found));
    const choice = (each) => h("button", { type: "button", onclick: () => (name.querySelector("input").value = each) }, h("bdi", {}, each));
    fill(found, nearby.length > 0 ? nearby.map(choice) : tr("None was found. Type its name."));
  }

  async function join(values) {
    await fetchPaired("/api/wifi", values);
    const given = { name: isolated(values.name) };
    dialog(tr("Wi-Fi"), h("p", { role: "status" }, network
      ? tr("The box will join {name} when its present network is out of reach.", given)
      : tr("The box is joining {name}. Join that network too, and scan the box's code again. If the box cannot join, its own network comes back.", given)));
  }

  const now = network ? tr("The box is on {name}.", { name: isolated(network) }) : hotspot && tr("The box is on its own network.");
  dialog(tr("Wi-Fi"),
    form(join,
      trouble && h("p", { class: "banner" }, trouble),
      now && h("p", {}, now),
      action(tr("Look for networks"), look), found,
      name, field(tr("Password"), { name: "password", ...AS_TYPED }),
      mainButton(tr("Give the box this network"))),
    ownNetwork(own));
}
