// The engine as the app uses it, with nothing drawn.
import { Engine } from "../../../www/engine/engine.js";

function merge(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    target[key] = value?.constructor === Object ? merge(target[key], value) : value;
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

self.change = (settings) => merge(analysis, settings);
