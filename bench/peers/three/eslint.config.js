import js from "@eslint/js";

// The type check knows the globals of the browser and of Node, and finds what is undefined.
export default [js.configs.recommended, { rules: { "no-undef": "off" } }];
