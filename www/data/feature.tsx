import type { Feature } from "../shell/feature";
import { lazy } from "../ui/lazy";

export default { order: 10, Step: lazy(async () => (await import("./DataStep")).DataStep) } satisfies Feature;
