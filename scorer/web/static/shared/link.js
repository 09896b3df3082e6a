// The page's link to the box: the latest game, whether this browser is paired, and whether the box is alive.

import { request } from "./common.js";
import { feed, SILENCE } from "./feed.js";
import { followLanguage } from "./words.js";

// A screen in public is `paired` without being the `owner`. `records` is whether past games may be read.
export const box = { game: null, display: null, paired: false, owner: false, records: false, quiet: false };
export const usable = () => box.paired && !box.quiet;

// Sends "change" when `box` has changed, "calls" with every line of the feed, "unpaired", and
// "records" when this page has changed what is stored.
export const news = document.createDocumentFragment(); // Safari 13 cannot make a bare EventTarget
export const announce = (name, detail) => news.dispatchEvent(new CustomEvent(name, { detail }));
export const nextChange = () => new Promise((wake) => news.addEventListener("change", wake, { once: true }));

let secret = localStorage.getItem("secret");

export const connect = feed("/api/feed", {
  headers: () => (secret ? { Authorization: `Bearer ${secret}` } : {}),
  receive,
  lost: () => update({ quiet: true }),
});

export function pair(offered) {
  secret = offered;
  connect();
}

// The secret follows the # of the address, which browsers never send to a server.
export function pairFromAddress() {
  pair(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

function receive({ state, display, paired, owner, records, quiet, calls }) {
  const refused = secret && !paired;
  if (paired && localStorage.getItem("secret") !== secret) localStorage.setItem("secret", secret);
  if (state) followLanguage(state.language);
  update({ game: state || box.game, display: paired ? display || box.display : null, paired, owner, records, quiet });
  announce("calls", calls);
  if (refused) forgetSecret();
}

// An old or mistyped link must not unpair a browser that holds a good secret.
function forgetSecret() {
  if (localStorage.getItem("secret") === secret) localStorage.removeItem("secret");
  secret = localStorage.getItem("secret");
  if (secret) connect();
  else announce("unpaired");
}

// Another tab has been paired.
addEventListener("storage", ({ key, newValue }) => key === "secret" && newValue && newValue !== secret && pair(newValue));

function update(values) {
  if (Object.entries(values).every(([key, value]) => box[key] === value)) return;
  Object.assign(box, values);
  announce("change");
}

export const fetchPaired = (path, body, patience) => request(path, secret, body, patience);
export const getPaired = async (path) => (await fetchPaired(path)).json();

// Shows a control only to the owner, and only on a box that has this route.
export function offerIfServed(element, path) {
  let wasOwner = false;
  news.addEventListener("change", async () => {
    if (box.owner === wasOwner) return;
    wasOwner = box.owner;
    element.hidden = !(box.owner && (await fetchPaired(path).catch(() => null)));
  });
}

// Done when the page shows the change, so that the next tap is judged against it.
export async function post(name, values, revision = box.game.revision, patience = SILENCE + 1000) {
  const response = await request(`/api/${name}`, secret, { ...values, revision }, patience);
  if (response.headers.has("New-Secret")) pair(response.headers.get("New-Secret"));
  const state = await response.json();
  while (box.game.revision < state.revision && !box.quiet) await nextChange();
  return state;
}
