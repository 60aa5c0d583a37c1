import js from "@eslint/js";

// The type checker knows the browser's names, and reports any that is undefined.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
