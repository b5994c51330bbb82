// One gene's expression over time, a line for each series.
import type { JSX } from "preact";
import { useCallback } from "preact/hooks";
import type { CoursePoint, GeneCourse } from "../engine/types";
import { Plot, type PlotLibrary } from "../ui/Plot";
import { colour, groupColour } from "../ui/palette";
import "./timeseries.css";

/** More lines than this are a smear, and slow to draw. */
const MOST_SERIES = 60;

interface Props {
  course: GeneCourse;
  /** The series to bring forward. */
  focus?: number;
  perturbedUntil?: number;
  /** Shows the cuts, and colours the points by level. */
  discretised?: boolean;
  height?: number;
}

export function CoursePlot({ course, focus, perturbedUntil, discretised, height = 150 }: Props): JSX.Element {
  const options = useCallback(
    (plot: PlotLibrary) => {
      const isShown = ({ series }: CoursePoint): boolean => series < MOST_SERIES || series === focus;
      const points = course.points.filter(isShown);
      const [start, end] = points.reduce(
        ([first, last], { time }) => [Math.min(first, time), Math.max(last, time)],
        [Infinity, -Infinity],
      );
      const window = perturbedUntil !== undefined && perturbedUntil > start ? [Math.min(perturbedUntil, end)] : [];
      const isBack = ({ series }: CoursePoint): boolean => focus !== undefined && series !== focus;
      const levelColour = ({ level }: CoursePoint): string =>
        colour(
          2 * level === course.cuts.length ? "unsigned" : 2 * level < course.cuts.length ? "negative" : "positive",
        );
      const line = { x: "time", y: "value", z: "series" };
      const front = points.filter((point) => !isBack(point));
      return {
        marginLeft: 40,
        marginRight: 18,
        marginTop: 8,
        marginBottom: 22,
        x: { label: null, ticks: 4 },
        y: { label: null, ticks: 4, grid: !discretised, nice: true },
        color: { type: "identity" as const },
        marks: [
          plot.rectX(window, { x1: () => start, x2: (until) => until, fill: colour("quiet"), fillOpacity: 0.22 }),
          plot.line(discretised ? points : points.filter(isBack), {
            ...line,
            stroke: colour("quiet"),
            strokeWidth: 0.8,
          }),
          discretised
            ? plot.dot(front, { ...line, r: 1.7, fill: levelColour })
            : plot.line(front, {
                ...line,
                stroke: ({ series }) => groupColour(series),
                strokeWidth: focus === undefined ? 1.2 : 2,
                strokeOpacity: 0.85,
                marker: focus === undefined ? undefined : "dot",
              }),
          plot.ruleY(discretised ? course.cuts : [], { stroke: colour("ink"), strokeDasharray: "4 3" }),
        ],
      };
    },
    [course, focus, perturbedUntil, discretised],
  );
  return (
    <figure class="course">
      <figcaption>{course.gene}</figcaption>
      <Plot
        label={`${course.gene} over time${discretised ? ", cut into levels" : ""}`}
        height={height}
        options={options}
      />
    </figure>
  );
}
