// What the engine's reasons for leaving a variable out mean for the forms.
import type { VariableRow } from "../engine/types";

/** Used, or left out only because it restates another variable, without which it would be used. */
export const isCandidate = ({ reason }: VariableRow): boolean => !reason || reason.startsWith("Restates");

export const isLeftOutByUser = ({ reason }: VariableRow): boolean => reason === "Left out by you";

export const canFilterBy = ({ reason = "" }: VariableRow): boolean => !["Identifier", "Date", "Empty"].includes(reason);
