import { consoleRoutes } from "../console/index.js";
import type { FailedSignIns } from "../http/failed-sign-ins.js";
import type { Metrics } from "../http/metrics.js";
import type { Route } from "../http/route.js";
import type { ServerOptions } from "../options.js";
import { lockRoutes } from "./locks.js";
import { secretRoutes } from "./secrets.js";
import { serviceRoutes } from "./service.js";
import { signInRoutes } from "./sign-in.js";
import { stackRoutes } from "./stacks.js";
import { stateRoutes } from "./state.js";
import { teamRoutes } from "./team.js";
import { updateRoutes } from "./updates.js";

export function allRoutes(options: ServerOptions, metrics: Metrics, failedSignIns: FailedSignIns): Route[] {
  return [
    ...serviceRoutes(metrics),
    ...stackRoutes,
    ...stateRoutes,
    ...secretRoutes,
    ...updateRoutes,
    ...lockRoutes,
    ...teamRoutes,
    ...signInRoutes(options, failedSignIns),
    ...consoleRoutes,
  ];
}
