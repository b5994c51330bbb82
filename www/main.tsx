import { Engine } from "./engine/engine";

const engine = new Engine();
document.body.textContent = `${await engine.threads()} threads, seed ${(await engine.call("default_analysis", [])).seed}`;
