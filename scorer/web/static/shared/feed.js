// A stream of JSON lines that comes back by itself when it is lost.

export const SILENCE = 6000; // milliseconds without a line; the box sends one every two seconds
const RETRY = 2000;
const GLANCE = 1000;
const MOST_HELD = 3; // of the six connections that all of a browser's tabs share
const LEASE = "feed ";

export const whileHidden = { wanted: false };

// A tab that may not hold its stream open reads one line of it, and lets go.
function mayHold(lease) {
  const others = Object.keys(localStorage).filter((key) => key.startsWith(LEASE) && key !== lease);
  const lapsed = others.filter((key) => !(Math.abs(Date.now() - localStorage.getItem(key)) < SILENCE));
  const may = (!document.hidden || whileHidden.wanted) && others.length - lapsed.length < MOST_HELD;
  for (const key of [lease, ...lapsed]) localStorage.removeItem(key);
  if (may) localStorage.setItem(lease, Date.now());
  return may;
}

// Returns a function that connects, or connects afresh.
export function feed(path, { headers = () => ({}), receive, lost }) {
  const lease = LEASE + Math.random();
  let current = null;

  async function connect() {
    if (current) current.abort();
    const mine = (current = new AbortController());
    let [watchdog, letGo] = [null, false];
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => mine.abort(), SILENCE);
    };
    heard();
    const response = await fetch(path, { headers: headers(), signal: mine.signal }).catch(() => null);
    if (response && response.ok) {
      await readLines(response, (line) => {
        heard();
        if (current === mine) receive(JSON.parse(line));
        letGo = !mayHold(lease);
        if (letGo) mine.abort();
      });
    }
    clearTimeout(watchdog);
    if (current !== mine) return;
    if (!letGo) lost();
    if (!letGo || !document.hidden) setTimeout(() => current === mine && connect(), letGo ? GLANCE : RETRY);
  }

  // A phone that was asleep has missed moves, and its timers have stood still.
  document.addEventListener("visibilitychange", () => current && connect());
  addEventListener("pagehide", () => localStorage.removeItem(lease));
  return connect;
}

async function readLines(response, take) {
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  let unfinished = "";
  for (;;) {
    const { done, value } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const lines = (unfinished + decoder.decode(value, { stream: true })).split("\n");
    unfinished = lines.pop();
    lines.forEach(take);
  }
}
