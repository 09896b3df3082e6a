// A stream of JSON lines that comes back by itself when it is lost.

export const SILENCE = 6000; // milliseconds without a line; the box sends one every two seconds
const RETRY = 2000;

// Returns a function that connects, or connects afresh.
export function feed(path, { headers = () => ({}), receive, lost }) {
  let current = null;

  async function connect() {
    if (current) current.abort();
    const mine = (current = new AbortController());
    let watchdog;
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
      });
    }
    clearTimeout(watchdog);
    if (current !== mine) return;
    lost();
    setTimeout(() => current === mine && connect(), RETRY);
  }

  // A phone that was asleep has missed moves, and its timers have stood still.
  document.addEventListener("visibilitychange", () => current && !document.hidden && connect());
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
