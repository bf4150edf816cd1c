import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", ".tools", "dist", "**/.pulumi-coder"]),
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["**/*.js"], languageOptions: { sourceType: "commonjs" } },
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
  // A resource with no inputs still has an interface for them.
  { files: ["**/generated.d.ts"], rules: { "@typescript-eslint/no-empty-object-type": "off" } },
);
