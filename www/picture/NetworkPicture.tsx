import type { JSX } from "preact";
import type { Picked, Picture } from "./types";

interface Props {
  label: string;
  picture: Picture;
  picked?: Picked;
  onPick?: (picked: Picked | undefined) => void;
  height?: number;
}

export function NetworkPicture({ label, height = 460 }: Props): JSX.Element {
  return <div class="picture" role="img" aria-label={label} style={{ height: `${height}px` }} />;
}
