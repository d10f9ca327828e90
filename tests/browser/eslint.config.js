import js from "@eslint/js";

export default [
  js.configs.recommended,
  // tsc knows which names are defined.
  { rules: { "no-undef": "off" } },
  // These scripts are joined into one, so another may use what one defines.
  {
    files: ["src/**", "web/**"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
