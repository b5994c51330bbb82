// Every feature on two threads, from files to result, through the page's engine and the command line.
import { printTable, significant } from "../tools.js";
import { CASES, HARD_SHAPES, SIZES } from "./cases.js";
import { Inputs } from "./inputs.js";

const THREADS = 2;

async function time({ browser, edgewise }, { files, settings = {}, command, work, timesLoading = true }) {
  const start = performance.now();
  if (command) edgewise([...command, "--threads", THREADS]);
  const native = command && significant((performance.now() - start) / 1000);
  return browser.withEngine(THREADS, async (session) => {
    const loading = (await session.load(files)).seconds;
    await session.change(settings);
    const { seconds } = await (work ? work(session) : session.learn());
    const inPage = seconds + (timesLoading ? loading : 0);
    if (!command) return `${significant(inPage)} s`;
    return `${significant(inPage)} / ${native} s, ${await session.peakMegabytes()} MB`;
  });
}

export default async function features(context) {
  // A new seed each time, so that nothing can have been tuned to these inputs.
  const seed = Number(process.env.SEED ?? Date.now() % 1e6);
  const inputs = new Inputs(context, seed);
  const lines = [];
  const isWanted = (name) => name.match(process.env.ONLY ?? "");
  for (const { name, make } of CASES.filter(({ name }) => isWanted(name))) {
    const line = [name];
    for (const size of SIZES) line.push(await time(context, make(inputs, size)));
    console.error(line.join(" | "));
    lines.push(line);
  }
  printTable(
    `Features: page / command line, and the page's peak memory (SEED=${seed})`,
    ["Feature", ...SIZES.map(({ name }) => name)],
    lines,
  );

  const hard = [];
  for (const [name, make] of Object.entries(HARD_SHAPES).filter(([name]) => isWanted(name)))
    hard.push([name, await time(context, make(inputs))]);
  printTable("Hard shapes, by the default method", ["Table", "Page / command line"], hard);
}
