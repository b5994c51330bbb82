// `npm start`. Further arguments, such as `-- --port 8080`, go to the server.
import { runPackage } from "./shell.js";
import { buildSite } from "./site.js";

buildSite();
runPackage("vite", ["preview", ...process.argv.slice(2)], { stdio: "inherit" });
