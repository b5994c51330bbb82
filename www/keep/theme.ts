// Remembers the theme between visits.
import { effect } from "@preact/signals";
import { chosenTheme } from "../ui/theme";
import { recall, remember } from "./webStorage";

const KEY = "edgewise-theme";

export function keepTheme(): void {
  const stored = recall("localStorage", KEY);
  if (stored === "light" || stored === "dark") chosenTheme.value = stored;
  effect(() => remember("localStorage", KEY, chosenTheme.value));
}
