import { expect, test } from "vitest";
import { arcsAfter } from "../../www/timeseries/replay";

const step = (action, gene, child, same_slice) => ({ action, child, parent: { gene, same_slice, score_delta: 1 } });

test("a search is replayed through additions, reversals and removals", () => {
  const steps = [
    step("add", 0, 1, true),
    step("add", 0, 1, false),
    step("reverse", 0, 1, true),
    step("remove", 0, 1, false),
  ];
  const turned = { source: 1, target: 0, lag: 0 };
  expect(arcsAfter(steps.slice(0, 3))).toEqual([turned, { source: 0, target: 1, lag: 1 }]);
  expect(arcsAfter([...steps, { action: "stop", child: 0 }])).toEqual([turned]);
});
