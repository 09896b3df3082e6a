import { BROWSERSLIST } from "./oldest.js";

// A browser that lacks one of these loses only some polish.
const HARMLESS = ["css-focus-visible", "prefers-color-scheme", "prefers-reduced-motion", "css-touch-action", "text-size-adjust"];

export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/no-unsupported-browser-features": [true, { browsers: BROWSERSLIST, ignore: HARMLESS, ignorePartialSupport: true }],
    // Too new as well, but unknown to that plugin.
    "property-disallowed-list": ["inset", "aspect-ratio", "translate", "rotate", "scale", "accent-color", "/-(inline|block)(-|$)/"],
  },
};
