// Colours for data, after Okabe and Ito and Paul Tol, which stay apart in the common colour blindnesses.

const COLOURS = {
  //         light      dark
  positive: ["#d55e00", "#f08a45"],
  negative: ["#0072b2", "#56b4e9"],
  unsigned: ["#6b7280", "#9aa4b2"],
  agree: ["#00876a", "#2fc7a0"],
  wrong: ["#e06a1b", "#ffa05c"],
  node: ["#46586b", "#b4c2d1"],
  category: ["#e69f00", "#f0bf4c"],
  quiet: ["#c3c9d1", "#4b5563"],
  accent: ["#0f6b66", "#5fd0c5"],
  ink: ["#1b2430", "#e7ebf0"],
  paper: ["#ffffff", "#161b22"],
  group0: ["#4477aa", "#77aadd"],
  group1: ["#ee6677", "#ee8866"],
  group2: ["#228833", "#44bb99"],
  group3: ["#ccbb44", "#eedd88"],
  group4: ["#66ccee", "#99ddff"],
  group5: ["#aa3377", "#ffaabb"],
  group6: ["#332288", "#b59cf0"],
  group7: ["#994f00", "#aaaa00"],
} as const;

export type Colour = keyof typeof COLOURS;
export type Theme = "light" | "dark";

export const COLOUR_NAMES = Object.keys(COLOURS) as Colour[];

/** Colours for levels, communities and series, in order of use. */
export const GROUPS = COLOUR_NAMES.filter((name) => name.startsWith("group"));

export function hex(name: Colour, theme: Theme): string {
  return COLOURS[name][theme === "dark" ? 1 : 0];
}

/** The colour for CSS and plots, which follows the theme. */
export function colour(name: Colour): string {
  return `var(--data-${name})`;
}

/** For a level or a series. The colours come round again when they run out. */
export const groupColour = (index: number): string => colour(GROUPS[index % GROUPS.length]);
