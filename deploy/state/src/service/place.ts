import type { StackRef } from "../backend/model.js";
import type { ServiceClient } from "./client.js";

/** What the stacks of one service share. */
export interface Service {
  readonly client: ServiceClient;
  /** Whether it has the routes of `service-api.ts`. */
  readonly isTeamServer: boolean;
  readonly consoleUrl: string | undefined;
}

/** All that is needed to reach one stack on a service. */
export interface ServicePlace extends Service {
  readonly ref: StackRef;
  /** Where its routes start. */
  readonly path: string;
}

export function stackRef(organization: string, project: string, name: string): StackRef {
  return { organization, project, name, fullName: `${organization}/${project}/${name}` };
}

export function stackPath({ organization, project = "", name }: StackRef): string {
  return `/api/stacks/${[organization, project, name].map(encodeURIComponent).join("/")}`;
}

export function placeOn(service: Service, ref: StackRef): ServicePlace {
  return { ...service, ref, path: stackPath(ref) };
}
