import { defineConfig } from "vite";
import { hosting } from "./scripts/hosting-plugin.js";

export default defineConfig({
  root: "www",
  base: "./",
  plugins: [hosting()],
  // The policy forbids fetching data: addresses. The syntax is old enough for any browser to reach the support check.
  build: { outDir: "../dist", emptyOutDir: true, target: "es2020", assetsInlineLimit: 0 },
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  worker: { format: "es" },
  test: { root: ".", include: ["tests/unit/**/*.test.js"] },
});
