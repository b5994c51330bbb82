import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

/** As in docs/architecture.md. */
const LAYERS = `engine styles ui state picture examples network keep data timeseries priors run evidence compare teach
  share shell hosting`.split(/\s+/);

test("each folder of the page imports only from those before it", () => {
  const www = new URL("../../www/", import.meta.url);
  const folders = readdirSync(www).filter((name) => !name.includes("."));
  expect(folders.toSorted()).toEqual(LAYERS.toSorted());
  for (const [layer, folder] of LAYERS.entries()) {
    for (const file of readdirSync(new URL(folder, www)).filter((name) => /\.tsx?$/.test(name))) {
      const used = readFileSync(new URL(`${folder}/${file}`, www), "utf8").matchAll(/"\.\.\/(\w+)\//g);
      const later = [...used].map(([, name]) => name).filter((name) => LAYERS.indexOf(name) >= layer);
      expect(later, `${folder}/${file}`).toEqual([]);
    }
  }
});
