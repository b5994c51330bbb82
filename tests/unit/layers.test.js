import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { engineImports, pageImports } from "./imports.js";

// Both as in docs/architecture.md.
const ENGINE_LAYERS =
  `error data outcome control numeric survival read independence posterior causal prepare library mixed priors timeseries
  simulate evaluate explore analysis study export project wasm bin`.split(/\s+/);
const PAGE_LAYERS =
  `engine styles ui state picture examples network keep data timeseries priors run evidence findings directions compare teach
  share shell hosting`.split(/\s+/);

test("each folder of the page imports only from those before it", () => {
  const www = new URL("../../www/", import.meta.url);
  const folders = readdirSync(www).filter((name) => !name.includes("."));
  expect(folders.toSorted()).toEqual(PAGE_LAYERS.toSorted());
  for (const [layer, folder] of PAGE_LAYERS.entries()) {
    for (const file of readdirSync(new URL(folder, www)).filter((name) => /\.tsx?$/.test(name))) {
      const used = readFileSync(new URL(`${folder}/${file}`, www), "utf8").matchAll(/"\.\.\/(\w+)\//g);
      const later = [...used].map(([, name]) => name).filter((name) => PAGE_LAYERS.indexOf(name) >= layer);
      expect(later, `${folder}/${file}`).toEqual([]);
    }
  }
});

test("each module of the engine uses only those before it", () => {
  const modules = readdirSync(new URL("../../src/", import.meta.url)).map((name) => name.replace(/\.rs$/, ""));
  expect(modules.filter((name) => name !== "lib" && !ENGINE_LAYERS.includes(name))).toEqual([]);
  const rank = ([top]) => ENGINE_LAYERS.indexOf(top);
  const imports = engineImports();
  expect(imports.some(([user, used]) => user[0] === "analysis" && used[0] === "mixed")).toBe(true);
  const upward = imports.filter(([user, used]) => rank(used) > rank(user));
  expect(upward.map(([user, used]) => `${user.join("::")} uses ${used.join("::")}`)).toEqual([]);
});

/** The files or folders that lie side by side and import each other. */
function circles(imports) {
  const links = new Set();
  for (const [user, used] of imports) {
    const fork = user.findIndex((part, at) => part !== used[at]);
    if (fork >= 0 && fork < used.length) links.add([user.slice(0, fork).join("/"), user[fork], used[fork]].join(" "));
  }
  return [...links]
    .map((link) => link.split(" "))
    .filter(([folder, a, b]) => a < b && links.has([folder, b, a].join(" ")))
    .map(([folder, a, b]) => `${folder}: ${a} and ${b}`);
}

test.each([
  ["engine", engineImports],
  ["page", pageImports],
])("no two siblings in the %s import each other", (_, read) => {
  const imports = read();
  expect(circles(imports)).toEqual([]);
  expect(circles([...imports, ...imports.map((pair) => pair.toReversed())])).not.toEqual([]);
});
