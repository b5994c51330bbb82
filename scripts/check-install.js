// `npm run check:install`: installs the committed project outside the checkout in all four ways, and uses each.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { installChromium } from "./browser.js";
import { installPackages } from "./packages.js";
import { executable, root, run, say } from "./shell.js";
import { installRust } from "./toolchain.js";

const TABLE = join(root, "tests/fixtures/mgm/small_12x150.csv");
/** What the reference solver finds in it at lambda 0.3. */
const N_EDGES = 10;

/** Another project's page, as docs/module.md has it. */
const CONSUMER = {
  "package.json": '{ "private": true, "type": "module" }',
  "index.html": '<input type="file"><output></output><script type="module" src="./main.ts"></script>',
  "vite.config.js": `export default {
    worker: { format: "es" },
    optimizeDeps: { exclude: ["edgewise"] },
    server: { headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" } },
  };`,
  "main.ts": `import { Engine, type Outcome } from "edgewise";
    const engine = new Engine(2);
    const input = document.querySelector("input")!;
    input.onchange = async () => {
      const analysis = await engine.call("default_analysis", []);
      engine.files.set("data.csv", input.files![0]);
      analysis.inputs.push(await engine.call("guess_input", ["data.csv"]));
      analysis.mixed = { ...analysis.mixed, method: "mgm", lambda: [0.3, 0.3, 0.3] };
      const outcome: Outcome = await engine.call("learn", [analysis]);
      document.querySelector("output")!.value = outcome.network.edges.length + " edges, " + await engine.threads() + " threads";
    };
    // @ts-expect-error The calls are typed.
    export const wrong = () => engine.call("learn", [1]);`,
};

async function addressOf(server) {
  for await (const line of createInterface(server.stdout)) {
    if (line.includes("http:")) return line.match(/http:\S+/)[0];
  }
  throw new Error("The server ended without an address.");
}

/** Starts a program of the consumer's that serves a page, and opens that page. */
async function withServed(browser, cwd, [program, ...args], use) {
  const server = spawn(join(cwd, "node_modules/.bin", program), args, { cwd, env: { ...process.env, NO_COLOR: "1" } });
  const page = await browser.newPage();
  try {
    await page.goto(await addressOf(server), { waitUntil: "networkidle" });
    await page.locator("input[type=file]").first().setInputFiles(TABLE);
    await use(page);
  } finally {
    await page.close();
    server.kill();
  }
}

async function checkNpm(source, cwd) {
  mkdirSync(cwd);
  for (const [name, contents] of Object.entries(CONSUMER)) writeFileSync(join(cwd, name), contents);
  const { vite, typescript } = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).devDependencies;
  run("npm", ["install", source, `vite@${vite}`, `typescript@${typescript}`], { cwd });
  const types = ["--noEmit", "--strict", "--target", "esnext", "--module", "esnext", "--moduleResolution", "bundler"];
  run("npm", ["exec", "--no", "--", "tsc", ...types, "main.ts"], { cwd });
  run("npm", ["exec", "--no", "--", "vite", "build", "--logLevel", "error"], { cwd });

  const executablePath = await installChromium();
  const browser = await (await import("@playwright/test")).chromium.launch({ executablePath });
  try {
    await withServed(browser, cwd, ["edgewise"], async (page) => {
      await page.getByRole("button", { name: "Learn network" }).click();
      await page.getByRole("tab", { name: "Edges" }).waitFor();
    });
    for (const command of [["vite"], ["vite", "preview"]]) {
      await withServed(browser, cwd, command, (page) => page.getByText(`${N_EDGES} edges, 2 threads`).waitFor());
    }
  } finally {
    await browser.close();
  }
}

function checkCargo(source, folder) {
  // Dependencies compiled once serve both installs.
  const env = { ...installRust(), CARGO_TARGET_DIR: join(root, "target", "install") };
  run("cargo", ["install", "--locked", "--root", folder, ...source], { env, cwd: scratch });
  const edges = execFileSync(executable(join(folder, "bin"), "edgewise"), ["mixed", TABLE, "--lambda", "0.3"], {
    cwd: folder,
  });
  assert.equal(edges.toString().trim().split("\n").length - 1, N_EDGES);
}

const scratch = mkdtempSync(join(tmpdir(), "edgewise-"));
const inScratch = (ending) =>
  join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith(ending)),
  );
const repository = pathToFileURL(root).href;
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const CHECKS = {
  "npm-pack": () => {
    run("npm", ["pack", "--silent", "--pack-destination", scratch]);
    return checkNpm(inScratch(".tgz"), join(scratch, "npm-pack"));
  },
  "npm-git": () => checkNpm(`git+${repository}`, join(scratch, "npm-git")),
  "cargo-package": () => {
    run("cargo", ["package", "--no-verify", "--target-dir", "target"], { env: installRust() });
    run("tar", ["-xzf", join(root, `target/package/edgewise-${version}.crate`), "-C", scratch]);
    checkCargo(["--path", inScratch(version)], join(scratch, "cargo-package"));
  },
  "cargo-git": () => checkCargo(["--git", repository], join(scratch, "cargo-git")),
};

installPackages();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)) {
  await CHECKS[name]();
  say(`${name} works`);
}
rmSync(scratch, { recursive: true });
