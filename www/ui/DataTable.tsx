// A sortable table that draws only the rows in sight.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatCount, formatNumber } from "./format";

type Cell = string | number | undefined;

export interface Column<Row> {
  label: string;
  /** Explains the column when its heading is pointed at. */
  hint?: string;
  /** What the column sorts and filters by, and shows unless it has `render`. */
  value?: (row: Row) => Cell;
  render?: (row: Row) => ComponentChildren;
  /** Aligns right, and sorts from the largest first. */
  numeric?: boolean;
  /** A CSS width. Columns without one share what is left. */
  width?: string;
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  columns: Column<Row>[];
  /** Adds a box that keeps the rows whose text holds what is typed. */
  filterable?: boolean;
  /** Controls shown beside that box. */
  tools?: ComponentChildren;
  isSelected?: (row: Row) => boolean;
  onSelect?: (row: Row) => void;
  /** The most rows in sight at once, or "fill" to take the height of a side tab. */
  height?: number | "fill";
  /** Below this width in pixels the table scrolls sideways. */
  minWidth?: number;
}

const ROW_HEIGHT = 34;
const ROWS_DRAWN = 60;
const ROWS_BEHIND = 10;

function sorted<Row>(rows: readonly Row[], value: (row: Row) => Cell, direction: number): Row[] {
  const keyed = rows.map((row) => {
    const cell = value(row);
    return { row, key: typeof cell === "string" ? cell.toLowerCase() : cell };
  });
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === b) return 0;
    if (a === undefined || b === undefined) return a === undefined ? 1 : -1;
    return a < b ? -direction : direction;
  });
  return keyed.map(({ row }) => row);
}

/** What the filter looks through, for each row. */
function textsOf<Row>(rows: readonly Row[], columns: Column<Row>[]): string[] {
  const values = columns.flatMap(({ numeric, value }) => (!numeric && value) || []);
  return rows.map((row) => values.reduce((text, value) => `${text} ${value(row) ?? ""}`, "").toLowerCase());
}

function filtered<Row>(rows: readonly Row[], texts: string[], query: string): Row[] {
  const words = query.toLowerCase().trim().split(/\s+/);
  return rows.filter((_, row) => words.every((word) => texts[row].includes(word)));
}

export function DataTable<Row>(props: Props<Row>): JSX.Element {
  const { label, columns, isSelected, onSelect, height = 10 } = props;
  const [sort, setSort] = useState<{ column: number; direction: number }>();
  const [query, setQuery] = useState("");
  const [top, setTop] = useState(0);
  const scroller = useRef<HTMLDivElement>(null);

  const ordered = useMemo(() => {
    const value = sort && columns[sort.column]?.value;
    return value ? sorted(props.rows, value, sort.direction) : props.rows;
  }, [props.rows, sort]);
  const isFiltering = query.trim() !== "";
  const texts = useMemo(() => (isFiltering ? textsOf(ordered, columns) : []), [ordered, isFiltering]);
  const rows = useMemo(() => (isFiltering ? filtered(ordered, texts, query) : ordered), [ordered, texts, query]);
  useEffect(() => void scroller.current?.scrollTo({ top: 0 }), [sort, query]);
  // Without `isSelected`, choosing a row is an action: the arrow keys move a cursor, and Enter acts.
  const [cursor, setCursor] = useState(-1);
  const selected = isSelected ? rows.findIndex(isSelected) : cursor;

  useEffect(() => {
    const box = scroller.current;
    if (!box || selected < 0) return;
    const lowest = (selected + 2) * ROW_HEIGHT - box.clientHeight;
    box.scrollTop = Math.min(selected * ROW_HEIGHT, Math.max(lowest, box.scrollTop));
  }, [selected, sort, query]);

  const step = (event: KeyboardEvent): void => {
    const to = { ArrowDown: selected + 1, ArrowUp: selected - 1, Home: 0, End: rows.length - 1, Enter: selected }[
      event.key
    ];
    if (!onSelect || event.target !== event.currentTarget || to === undefined || !(to in rows)) return;
    event.preventDefault();
    if (isSelected || event.key === "Enter") onSelect(rows[to]);
    else setCursor(to);
  };
  const sortBy = (column: number): void =>
    setSort({ column, direction: sort?.column === column ? -sort.direction : columns[column].numeric ? -1 : 1 });

  const first = Math.max(0, Math.min(top - ROWS_BEHIND, rows.length - ROWS_DRAWN));
  const drawn = rows.slice(first, first + ROWS_DRAWN);
  const spacer = (count: number): JSX.Element | false =>
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: a row takes no focus.
    count > 0 && <tr aria-hidden="true" style={{ height: `${count * ROW_HEIGHT}px` }} />;

  return (
    <div class={height === "fill" ? "data-table fill" : "data-table"}>
      {(props.filterable || props.tools) && (
        <div class="row">
          {props.filterable && (
            <input
              type="search"
              class="grow"
              aria-label={`Filter ${label}`}
              placeholder={`Filter ${formatCount(props.rows.length, "row")}`}
              value={query}
              onInput={(event) => setQuery(event.currentTarget.value)}
            />
          )}
          {props.tools}
        </div>
      )}
      {/* biome-ignore lint/a11y/useSemanticElements: the box scrolls, and its arrow keys move the selection. */}
      <div
        ref={scroller}
        class="table-scroll"
        role="group"
        aria-label={`Rows of ${label}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: as above.
        tabIndex={0}
        style={height === "fill" ? undefined : { maxHeight: `${(height + 1) * ROW_HEIGHT + 2}px` }}
        onScroll={(event) => setTop(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
        onKeyDown={step}
      >
        <table aria-label={label} aria-rowcount={rows.length + 1} style={{ minWidth: `${props.minWidth ?? 0}px` }}>
          <thead>
            <tr>
              {columns.map((column, index) => (
                <th
                  key={column.label}
                  scope="col"
                  class={column.numeric ? "numeric" : undefined}
                  title={column.hint}
                  style={{ width: column.width }}
                  aria-sort={sort?.column === index ? (sort.direction > 0 ? "ascending" : "descending") : undefined}
                >
                  {column.value ? (
                    <button type="button" onClick={() => sortBy(index)}>
                      {column.label}
                    </button>
                  ) : (
                    column.label
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody class={onSelect ? "selectable" : undefined}>
            {spacer(first)}
            {drawn.map((row, offset) => (
              <tr
                key={first + offset}
                aria-rowindex={first + offset + 2}
                aria-current={(isSelected?.(row) ?? first + offset === cursor) || undefined}
                onClick={() => onSelect?.(row)}
              >
                {columns.map((column) => {
                  const cell = column.value?.(row);
                  return (
                    <td
                      key={column.label}
                      class={column.numeric ? "numeric" : undefined}
                      title={typeof cell === "string" ? cell : undefined}
                    >
                      {column.render ? column.render(row) : typeof cell === "number" ? formatNumber(cell) : cell}
                    </td>
                  );
                })}
              </tr>
            ))}
            {spacer(rows.length - first - drawn.length)}
          </tbody>
        </table>
        {rows.length === 0 && <p class="empty">{query ? "No row matches." : "Nothing to list."}</p>}
      </div>
    </div>
  );
}
