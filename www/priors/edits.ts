// Changes to the prior settings that can be undone.
import type { PriorSettings } from "../engine/types";
import { editAnalysis } from "../state/analysis";

export function setPriors(label: string, change: Partial<PriorSettings>): void {
  editAnalysis(label, (draft) => Object.assign(draft.priors, change));
}

export function linkList(file: string, variable: string): void {
  editAnalysis(`Link ${file} to ${variable}`, ({ priors }) => {
    priors.links = [...priors.links.filter((link) => link.file !== file), { file, variable }];
  });
}
