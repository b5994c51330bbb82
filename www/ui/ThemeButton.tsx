import type { JSX } from "preact";
import { IconButton } from "./icons";
import { chosenTheme, theme } from "./theme";

export function ThemeButton(): JSX.Element {
  const other = theme.value === "dark" ? "light" : "dark";
  return <IconButton icon="theme" label={`Use the ${other} theme`} onClick={() => (chosenTheme.value = other)} />;
}
