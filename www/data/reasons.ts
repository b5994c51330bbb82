// What the engine's reasons for leaving a variable out mean for the forms.
import type { VariableRow } from "../engine/types";

/** Used, or left out only because it restates another variable or is part of the design. */
export const isCandidate = ({ left_out }: VariableRow): boolean =>
  !left_out || ["twin", "design"].includes(left_out.code);

export const isLeftOutByUser = ({ left_out }: VariableRow): boolean => left_out?.code === "by_user";

/** Whether it says something of the samples, by which they can be filtered or coloured. */
export const isDescriptive = ({ left_out }: VariableRow): boolean =>
  left_out?.code !== "identifier" && left_out?.code !== "empty";
