// Observable Plot, fetched when the first plot is shown.
import type * as Library from "@observablehq/plot";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "./download";
import { plotFile } from "./plotFile";
import { useAsync } from "./useAsync";
import { useSize } from "./useSize";

export type PlotLibrary = typeof Library;

/** An axis whose label is in its middle, with no arrow. */
export const axis = (label: string) => ({ label, labelArrow: "none", labelAnchor: "center", ticks: 5 }) as const;

interface Props {
  /** Says what the plot shows, to those who cannot see it. */
  label: string;
  height?: number;
  /** The width follows the container. Colours come from `colour` in `palette.ts`. */
  options: (library: PlotLibrary) => Library.PlotOptions;
  /** The name under which it is offered as an SVG file. */
  file?: string;
}

export function Plot({ label, height = 220, options, file }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const { value: library, error } = useAsync(() => import("@observablehq/plot"), []);
  const [isDrawn, setIsDrawn] = useState(false);
  useEffect(() => {
    if (!library || width === 0) return;
    const plot = library.plot({ width, height, className: "plot", ...options(library) });
    // The content security policy allows no inline style sheet; `plot.css` has these rules.
    for (const sheet of plot.querySelectorAll("style")) sheet.remove();
    // Plot labels groups that have no role, which assistive technology rejects.
    for (const group of plot.querySelectorAll(":is(g, rect)[aria-label]")) group.removeAttribute("aria-label");
    box.current?.append(plot);
    setIsDrawn(true);
    return () => plot.remove();
  }, [library, width, height, options]);
  const save = (name: string): void => {
    const plot = box.current?.querySelector("svg");
    if (plot) download(name, plotFile(plot), "image/svg+xml");
  };
  return (
    <>
      <div ref={box} class="plot-box" role="img" aria-label={label} style={{ minHeight: `${height}px` }}>
        {error && "The plot could not be loaded."}
      </div>
      {file && (
        <div>
          <button type="button" class="small" disabled={!isDrawn} onClick={() => save(file)}>
            Download plot (SVG)
          </button>
        </div>
      )}
    </>
  );
}
