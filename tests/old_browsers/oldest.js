// The oldest browsers, by their names in MDN's tables. docs/players/web.md states them for players.
export const OLDEST = { safari: 12.1, safari_ios: 12.2, chrome: 68, firefox: 78 };

export const BROWSERSLIST = Object.entries(OLDEST).map(([name, version]) => `${name.replace("safari_ios", "ios_saf")} ${version}`);
