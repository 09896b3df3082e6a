import { BROWSERSLIST } from "./oldest.js";

// A browser that lacks one of these loses only some polish.
const HARMLESS = ["css-focus-visible", "prefers-color-scheme", "prefers-reduced-motion", "css-touch-action", "pointer", "text-size-adjust"];
// The plugin takes minmax() for max(), and :not([a=b]) for a list. Rules of our own find the real ones.
const MISREAD = ["css-math-functions", "css-not-sel-list"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [true, { browsers: BROWSERSLIST, ignore: [...HARMLESS, ...MISREAD], ignorePartialSupport: true }],
    "function-disallowed-list": ["min", "max", "clamp"],
    "selector-disallowed-list": ["/:not\\([^)]*,/"],
    // Too new as well, but unknown to that plugin.
    "property-disallowed-list": ["inset", "aspect-ratio", "translate", "rotate", "scale", "accent-color", "/-(inline|block)(-|$)/"],
  },
};
