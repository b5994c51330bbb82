// `npm start`, or `npm start -- --port 8080`.
import { buildSite } from "./site.js";

await buildSite();
await import("./serve.js");
