import type { JSX } from "preact";

/** A small histogram, from a digit for the height of each bar. Levels get wider bars that stand apart. */
export function Bars({ heights, areLevels }: { heights: string; areLevels: boolean }): JSX.Element {
  const step = Math.min(84 / heights.length, 14);
  const width = step - (areLevels ? 2 : 0.6);
  const bar = (digit: string, index: number): string => `M${index * step} 18h${width}v${-2 * Number(digit)}h${-width}z`;
  return (
    <svg class={areLevels ? "bars levels" : "bars"} width="84" height="18" aria-hidden="true">
      <path d={[...heights].map(bar).join("")} />
    </svg>
  );
}

/** Where a variable's gaps lie among the samples, from a digit for the share missing in each slice. */
export function Strip({ shares }: { shares: string }): JSX.Element {
  return (
    <svg class="strip" viewBox={`0 0 ${shares.length} 1`} preserveAspectRatio="none" aria-hidden="true">
      {[...shares].map(
        (digit, x) => digit !== "0" && <rect key={x} x={x} width="1" height="1" opacity={0.25 + Number(digit) / 12} />,
      )}
    </svg>
  );
}
