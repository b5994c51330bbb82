// Light or dark: the system's choice until the user makes one.
import { computed, effect, signal } from "@preact/signals";
import { COLOUR_NAMES, hex, type Theme } from "./palette";

const query = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(query.matches);
query.addEventListener("change", () => (systemIsDark.value = query.matches));

export const chosenTheme = signal<Theme | undefined>(undefined);
export const theme = computed<Theme>(() => chosenTheme.value ?? (systemIsDark.value ? "dark" : "light"));

effect(() => {
  const root = document.documentElement;
  root.dataset.theme = theme.value;
  for (const name of COLOUR_NAMES) root.style.setProperty(`--data-${name}`, hex(name, theme.value));
});
