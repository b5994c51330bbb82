// The JSON of runs and projects, which is tens of megabytes for a large network.
import { holdsLongList, isLongList, slicesOf } from "../engine/pieces";
import { pause } from "../ui/pause";

/** No list in a run is changed in place, so each is written once for storage and every export. */
const written = new WeakMap<unknown[], Blob>();

async function listJson(list: unknown[]): Promise<Blob> {
  const known = written.get(list);
  if (known) return known;
  const parts: BlobPart[] = [];
  for (const slice of slicesOf(list)) {
    await pause();
    parts.push(parts.length === 0 ? "[" : ",", new Blob([JSON.stringify(slice).slice(1, -1)]));
  }
  const json = new Blob([...parts, "]"]);
  written.set(list, json);
  return json;
}

async function partsOf(value: unknown): Promise<BlobPart[]> {
  if (isLongList(value)) return [await listJson(value)];
  if (!holdsLongList(value)) return [JSON.stringify(value ?? null)];
  const isList = Array.isArray(value);
  const parts: BlobPart[] = [];
  for (const [key, part] of Object.entries(value).filter(([, part]) => isList || part !== undefined)) {
    parts.push(parts.length === 0 ? "" : ",", isList ? "" : `${JSON.stringify(key)}:`, ...(await partsOf(part)));
  }
  return isList ? ["[", ...parts, "]"] : ["{", ...parts, "}"];
}

/** What `JSON.stringify` gives, without stalling the page. */
export const jsonOf = async (value: object): Promise<Blob> => new Blob(await partsOf(value));
