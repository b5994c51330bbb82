// The engine as the app uses it, with nothing drawn.
import { randomInt, randomLcg } from "d3-random";
import { estimateSeconds } from "../../../www/data/estimate.js";
import { Engine } from "../../../www/engine/engine.js";
import { settle } from "../../../www/picture/forces.js";

function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    target[key] = value?.constructor === Object ? merge(target[key] ?? {}, value) : value;
  }
  return target;
}

self.startEngine = async (threads) => {
  self.engine = new Engine(threads);
  self.analysis = await engine.call("default_analysis", []);
  return engine.threads();
};

self.load = async () => {
  for (const file of document.querySelector("input").files) {
    engine.files.set(file.name, file);
    analysis.inputs.push(await engine.call("guess_input", [file.name]));
  }
};

/** Settles a random network from nothing. */
self.layOut = (nNodes, nEdges, seed) => {
  const ends = Uint32Array.from({ length: 2 * nEdges }, randomInt.source(randomLcg(seed))(nNodes));
  const [start, fixed] = [new Float64Array(2 * nNodes).fill(Number.NaN), new Uint8Array(nNodes)];
  return [...settle({ start, fixed, ends, pull: new Float32Array(nEdges).fill(1), heat: 1, seed })].length;
};

self.forecast = async () =>
  estimateSeconds(await engine.call("table_overview", [analysis]), analysis.mixed, await engine.threads());

self.change = (settings) => merge(analysis, settings);
