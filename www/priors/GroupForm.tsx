// Chooses the whole table, or two groups of samples by the levels of a variable.
import "./priors.css";
import type { JSX } from "preact";
import type { Grouping, Node } from "../engine/types";
import { Segmented, SelectField } from "../ui/fields";

const SIDES = [
  [0, "Group 1"],
  [1, "Group 2"],
  [-1, "Neither"],
] as const;

/** The first level against all the others. */
export function firstGrouping(node: Node | undefined): Grouping | undefined {
  return node && { variable: node.name, levels: [node.levels.slice(0, 1), node.levels.slice(1)] };
}

interface Props {
  nodes: Node[];
  grouping: Grouping;
  onChange: (grouping: Grouping | undefined) => void;
}

export function GroupForm({ nodes, grouping, onChange }: Props): JSX.Element {
  const node = nodes.find(({ name }) => name === grouping.variable) ?? nodes[0];
  const sideOf = (level: string): number => grouping.levels.findIndex((levels) => levels.includes(level));
  const move = (moved: string, to: number): void => {
    const members = (side: number): string[] =>
      node.levels.filter((level) => (level === moved ? to : sideOf(level)) === side);
    onChange({ ...grouping, levels: [members(0), members(1)] });
  };
  return (
    <div class="group-form">
      <SelectField
        label="Group samples by"
        value={node.name}
        options={nodes.map(({ name }) => [name, name] as const)}
        onChange={(chosen) => onChange(firstGrouping(nodes.find(({ name }) => name === chosen)))}
      />
      <ul>
        {node.levels.map((level) => (
          <li key={level} class="group-level">
            <span title={level}>{level}</span>
            <Segmented<number>
              label={`Group of ${level}`}
              value={sideOf(level)}
              options={SIDES}
              onChange={(side) => move(level, side)}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
