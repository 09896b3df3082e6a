// Syntax is checked by the parser, globals by the plugin, and methods by their names in MDN's tables.

import data from "@mdn/browser-compat-data/forLegacyNode";
import compat from "eslint-plugin-compat";
import globals from "globals";
import { BROWSERSLIST, OLDEST } from "./oldest.js";

const BUILT_IN = "Array JSON String Object Promise Set Map RegExp Number Math Intl";
const WEB = `AbortController AbortSignal Blob Document Element Event HTMLCanvasElement HTMLDialogElement HTMLElement
  HTMLFormElement HTMLInputElement HTMLMediaElement HTMLTemplateElement HTMLVideoElement MediaDevices Navigator Node
  ReadableStream Response SubmitEvent URL`;

const works = ({ __compat: { support } }) =>
  Object.entries(OLDEST).every(([browser, oldest]) =>
    [support[browser]].flat().some((since) =>
      !since.prefix && !since.alternative_name && !since.flags && parseFloat(`${since.version_added}`.replace("≤", "")) <= oldest));

const members = [...BUILT_IN.split(" ").map((name) => data.javascript.builtins[name]), ...WEB.split(/\s+/).map((name) => data.api[name])]
  .flatMap(Object.entries)
  .filter(([, feature]) => feature.__compat)
  .map(([name, feature]) => [name.replace(/_static$/, "").replace(/(.*)_event$/, "on$1"), works(feature)]);

// The type of an object is unknown, so a name passes if any of these has long had it.
const old = new Set(members.filter(([, isOld]) => isOld).map(([name]) => name));
const tooNew = new Set(members.map(([name]) => name).filter((name) => !old.has(name)));

export default [{
  plugins: { compat },
  languageOptions: { ecmaVersion: 2018, globals: globals.browser },
  settings: { browsers: BROWSERSLIST, lintAllEsApis: true },
  rules: {
    "compat/compat": "error",
    "no-restricted-properties": ["error", ...[...tooNew].map((property) => ({ property, message: "The oldest browsers lack it." }))],
    "no-restricted-syntax": ["error",
      { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari had no lookbehind before 16.4." },
      { selector: "NewExpression[callee.name='EventTarget']", message: "Safari could not make one before 14." }],
    "no-undef": "error",
    "no-unused-vars": "error",
  },
}];
