// Copying a large network at once would stall the page, so a value's long lists travel apart, a piece at a time.

/** About 10 ms of copying, where the items are edges. */
const PIECE_ITEMS = 3000;

type Tree = Record<string, unknown>;

export interface Piece {
  /** The keys that lead to its list. */
  path: string[];
  items: unknown[];
}

/** Numbers are quick to copy, however many. */
export const isLongList = (value: unknown): value is unknown[] =>
  Array.isArray(value) && value.length > PIECE_ITEMS && typeof value[0] !== "number";

export function holdsLongList(value: unknown): value is Tree {
  if (Array.isArray(value)) return isLongList(value) || value.some(holdsLongList);
  const isPlain = typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && Object.values(value).some(holdsLongList);
}

export const slicesOf = (list: unknown[]): unknown[][] =>
  Array.from({ length: Math.ceil(list.length / PIECE_ITEMS) }, (_, slice) =>
    list.slice(slice * PIECE_ITEMS, (slice + 1) * PIECE_ITEMS),
  );

/** `frame` is `whole` with its long lists empty. */
export function cut<T>(whole: T): { frame: T; pieces: Piece[] } {
  const pieces: Piece[] = [];
  const emptied = (value: unknown, path: string[]): unknown => {
    if (isLongList(value)) {
      pieces.push(...slicesOf(value).map((items) => ({ path, items })));
      return [];
    }
    if (!holdsLongList(value)) return value;
    const entries = Object.entries(value).map(([key, part]) => [key, emptied(part, [...path, key])]);
    return Array.isArray(value) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
  };
  return { frame: emptied(whole, []) as T, pieces };
}

/** Puts a piece back in its frame. Pieces must come in their order. */
export function restore(frame: unknown, { path, items }: Piece): void {
  (path.reduce((part, key) => (part as Tree)[key], frame) as unknown[]).push(...items);
}
