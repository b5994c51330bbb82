// `npm run build`. With `-- --quick [single] [threaded] [files]` it rebuilds those modules incrementally.
import { parseArgs } from "node:util";
import { buildSite } from "./site.js";

const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
await buildSite({
  profile: values.quick ? "quick" : "release",
  names: positionals.length > 0 ? positionals : undefined,
});
