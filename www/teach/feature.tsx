// An example's guide, and the lambda path.

import { isUndirected, penalisedOf } from "../state/outcome";
import { example } from "../state/project";
import type { Feature } from "../ui/feature";
import { lazy } from "../ui/lazy";

/** Beside another method, the lasso's path is for teaching. */
const MOST_ON_PATH = 300;

export default {
  order: 5,
  tabs: [
    {
      id: "guide",
      label: "Guide",
      when: () => example.value !== undefined,
      component: lazy(async () => (await import("./Guide")).Guide),
    },
    {
      id: "path",
      label: "Lambda path",
      question: "How was it made?",
      when: (run) =>
        penalisedOf(run) !== undefined || (isUndirected(run) && run.outcome.network.nodes.length <= MOST_ON_PATH),
      component: lazy(async () => (await import("./LambdaPath")).LambdaPath),
    },
  ],
} satisfies Feature;
