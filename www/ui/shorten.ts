// Long names, cut so that they can still be told apart.

/** Letters that are kept before the first difference, for context. */
const LEAD = 3;

function cutMiddle(letters: string[], longest: number): string {
  if (letters.length <= longest) return letters.join("");
  const tail = Math.floor((longest - 1) / 3);
  return `${letters.slice(0, longest - 1 - tail).join("")}…${letters.slice(letters.length - tail).join("")}`;
}

/** Keeps the start of a name, and the place where it first differs from its rivals. */
function cutToDifference(letters: string[], rivals: string[][], longest: number): string {
  const head = Math.floor(longest / 3);
  const from = letters.findIndex((letter, at) => rivals.some((rival) => rival[at] !== letter)) - LEAD;
  if (from <= head) return cutMiddle(letters, 2 * longest);
  const to = from + longest - head - 2;
  return `${letters.slice(0, head).join("")}…${letters.slice(from, to).join("")}${to < letters.length ? "…" : ""}`;
}

/** Cuts names to `longest` letters. Names that differ stay different, even if that leaves them longer. */
export function shortened(names: string[], longest: number): string[] {
  if (names.every((name) => name.length <= longest)) return names;
  const short = new Map(names.map((name) => [name, cutMiddle([...name], longest)]));
  const clashes = (): string[][] => {
    const groups = new Map<string, string[]>();
    for (const [name, text] of short) (groups.get(text) ?? groups.set(text, []).get(text))?.push(name);
    return [...groups.values()].filter((group) => group.length > 1);
  };
  for (const group of clashes()) {
    const rivals = group.map((name) => [...name]);
    for (const [at, name] of group.entries()) short.set(name, cutToDifference(rivals[at], rivals, longest));
  }
  for (const name of clashes().flat()) short.set(name, name);
  return names.map((name) => short.get(name) as string);
}
