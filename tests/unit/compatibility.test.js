// The oldest browsers that we state, against MDN's compatibility data.
import { createRequire } from "node:module";
import { expect, test } from "vitest";
import minimum from "../../www/hosting/minimum-browsers.json";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** What www/hosting/support.ts looks for. */
const CHECKED = [
  "webassembly.fixed-width-SIMD",
  "api.CompressionStream",
  "css.selectors.has",
  "css.types.color.color-mix",
];

/** Everything else that the app uses and that is newer than ES2020. */
const USED = [
  ...[
    "bulk-memory-operations",
    "multi-value",
    "non-trapping-float-to-int-conversions",
    "reference-types",
    "sign-extension-operations",
    "threads-and-atomics",
    "BigInt-to-i64-integration",
    "api.instantiateStreaming_static",
  ].map((name) => `webassembly.${name}`),
  ...[
    "Array.at",
    "Array.findLastIndex",
    "Array.toReversed",
    "Array.toSorted",
    "Array.with",
    "Atomics.store",
    "Error.cause",
    "SharedArrayBuffer",
    "String.replaceAll",
  ].map((name) => `javascript.builtins.${name}`),
  "javascript.operators.import.worker_support",
  ...[
    "AbortSignal.timeout_static",
    "Blob.stream",
    "Blob.text",
    "Cache.addAll",
    "Clipboard.writeText",
    "DecompressionStream",
    "FileReaderSync",
    "HTMLDialogElement.showModal",
    "IDBFactory",
    "LockManager",
    "Navigator.hardwareConcurrency",
    "Path2D",
    "Performance.measure",
    "PerformanceNavigationTiming",
    "PointerEvent",
    "ResizeObserver",
    "ServiceWorker",
    "Worker.Worker.ecmascript_modules",
    "Worker.worker_support",
    "crossOriginIsolated",
    "reportError",
    "structuredClone",
  ].map((name) => `api.${name}`),
  ...[
    "properties.accent-color",
    "properties.color-scheme",
    "properties.inset",
    "properties.translate",
    "selectors.backdrop",
    "selectors.focus-visible",
    "selectors.where",
    "types.length.viewport_percentage_units_dynamic",
    "types.length.viewport_percentage_units_small",
  ].map((name) => `css.${name}`),
  "http.headers.Content-Security-Policy.script-src.wasm-unsafe-eval",
  "http.headers.Cross-Origin-Embedder-Policy",
  "http.headers.Cross-Origin-Opener-Policy",
];

function firstVersion(feature, browser) {
  const support = feature.split(".").reduce((entry, key) => entry?.[key], data)?.__compat.support[browser];
  const plain = [support ?? []].flat().filter((entry) => !entry.flags && !entry.prefix && !entry.alternative_name);
  const versions = plain.map((entry) => Number.parseFloat(`${entry.version_added}`.replace("≤", "")));
  return Math.min(...versions.filter(Number.isFinite));
}

for (const [browser, version] of Object.entries(minimum)) {
  test(`${browser} ${version} has everything that the app uses`, () => {
    expect(USED.filter((feature) => firstVersion(feature, browser) > Number(version))).toEqual([]);
  });

  test(`the support check turns away any ${browser} before ${version}`, () => {
    expect(Math.max(...CHECKED.map((feature) => firstVersion(feature, browser)))).toBe(Number(version));
  });
}
