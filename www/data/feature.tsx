import type { Feature } from "../ui/feature";
import { lazy } from "../ui/lazy";

export default { order: 10, Step: lazy(async () => (await import("./DataStep")).DataStep) } satisfies Feature;
