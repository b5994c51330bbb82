// `npm run build`. With `-- --quick` it builds incrementally.
import { parseArgs } from "node:util";
import { buildSite } from "./site.js";

const { values } = parseArgs({ options: { quick: { type: "boolean" } } });
await buildSite(values.quick ? "quick" : "release");
