import { render } from "preact";
import { App } from "./shell/App";
import { startEngine } from "./state/analysis";
import "./styles/index.css";
import "./ui/theme";

render(<App />, document.body);
startEngine();
