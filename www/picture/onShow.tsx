// The pictures on the open tab, which Export offers as figures.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { downloadName } from "../state/runs";
import { download } from "../ui/download";
import { IconButton } from "../ui/icons";
import { compose, figureSvg, PAGE_MILLIMETRES, type Plate } from "./figure";
import type { Layout } from "./layout";

export interface Printable {
  label: string;
  /** Where the nodes may still be moving. */
  layout?: Layout;
  plate: (millimetres: number) => Plate;
}

export const picturesOnShow = signal<{ current: Printable }[]>([]);

export async function saveSvg({ label, layout, plate }: Printable): Promise<void> {
  await layout?.atRest();
  download(downloadName(label, "svg"), await figureSvg(compose(plate(PAGE_MILLIMETRES))), "image/svg+xml");
}

/** Downloads a picture and, while it is mounted, offers the picture to Export. */
export function FigureButton(printable: Printable): JSX.Element {
  const latest = useRef(printable);
  latest.current = printable;
  useEffect(() => {
    picturesOnShow.value = [...picturesOnShow.value, latest];
    return () => {
      picturesOnShow.value = picturesOnShow.value.filter((other) => other !== latest);
    };
  }, []);
  return <IconButton icon="download" label="Download as SVG" onClick={() => saveSvg(printable)} />;
}
