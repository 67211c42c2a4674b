import js from "@eslint/js";
import jsdoc from "eslint-plugin-jsdoc";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // A test runs in Node, and hands some of its functions to the page.
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    plugins: { jsdoc },
    rules: {
      "jsdoc/require-jsdoc": "error",
      "jsdoc/require-param": ["error", { checkDestructured: false }],
      "jsdoc/require-param-type": "error",
      "jsdoc/require-returns-type": "error",
    },
  },
];
