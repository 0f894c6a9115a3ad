import { POINT_SIZE, ROUTES } from "../../assembly/world/routes.ts";
import type { Call } from "../runtime/call.ts";
import type { Column } from "../runtime/output.ts";

const LIST: Column = { name: "routes", slot: ROUTES, kind: "f64", blank: 0, over: "list" };

/** The same call, whose kernel also lists each row's plan, with those as `routes`. `axes` is 2 or 3. */
export function traced<Result>(call: Call<Result>, axes: number): Call<Result> {
  return {
    ...call,
    columns: [...call.columns, LIST],
    list: { count: "measureRoutes", write: "copyRoutes" },
    // Making the routes' arrays takes longer than finding them.
    split: undefined,
    unpack({ [ROUTES]: list }, [{ length, rows }]) {
      const routeOf = (start: number, size: number): object => {
        const column = (field: number): Float64Array =>
          new Float64Array(size / POINT_SIZE).map((_, k) => list[start + POINT_SIZE * k + field]);
        return { x: column(0), y: column(1), ...(axes > 2 && { z: column(2) }), time: column(3) };
      };
      const routes: object[] = new Array(length).fill(routeOf(0, 0));
      for (let at = 0; at < list.length; at += 2 + list[at + 1]) {
        routes[rows?.[list[at]] ?? list[at]] = routeOf(at + 2, list[at + 1]);
      }
      return { routes };
    },
  };
}
