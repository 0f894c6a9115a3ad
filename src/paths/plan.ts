import {
  PLAN_EXPOSURE,
  PLAN_LENGTH,
  PLAN_PEEK_ENEMY,
  PLAN_PEEK_X,
  PLAN_PEEK_Y,
  PLAN_SIZE,
} from "../../assembly/paths/plan.ts";
import type { Planner } from "./planner.ts";
import type { Cover } from "./types.ts";

/**
 * Copies out the kernels' last plan, whose points take `size` numbers. Its `peek` numbers enemies as the kernels do.
 * @internal
 */
export function takePlan(planner: Planner, size: number, peeks: boolean): Cover | null {
  if (size === 0) return null;
  const plan = planner.f64(size + PLAN_SIZE);
  planner.kernels.copyPlan(plan);
  const path = { points: plan.slice(0, size), length: plan[size + PLAN_LENGTH] };
  const cover: Cover = { x: plan[size - 2], y: plan[size - 1], path, exposure: plan[size + PLAN_EXPOSURE] };
  if (peeks)
    cover.peek = { x: plan[size + PLAN_PEEK_X], y: plan[size + PLAN_PEEK_Y], enemy: plan[size + PLAN_PEEK_ENEMY] };
  return cover;
}
