import { defineConfig } from "vite";

// Shared memory, and so threads, need a cross-origin isolated page.
const headers = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

export default defineConfig({
  root: "www",
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true, target: "es2022" },
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  worker: { format: "es" },
  server: { headers },
  preview: { headers },
  test: { root: ".", include: ["tests/unit/**/*.test.js"] },
});
