// Finds a simulation's resources by their class. After a runner has reset its modules, or where a package is
// installed twice, the test and the program each have their own copy of that class.
import type { Resource } from "../resource/resource.js";
import type { SimulatedResource, Simulation } from "./types.js";

function classesOf(instance: object): Function[] {
  const prototype = Object.getPrototypeOf(instance) as object | null;
  return prototype ? [prototype.constructor, ...classesOf(prototype)] : [];
}

/** The SDK's classes and generated ones say what their instances are. An inherited answer is about the base class. */
function ownTest(resourceClass: Function): ((value: unknown) => boolean) | undefined {
  const { isInstance, __pulumiType: token } = resourceClass as {
    isInstance?: (value: unknown) => boolean;
    __pulumiType?: string;
  };
  if (isInstance && Object.hasOwn(resourceClass, "isInstance")) return (value) => isInstance.call(resourceClass, value);
  return Object.hasOwn(resourceClass, "__pulumiType")
    ? (value) => (value as Resource).__pulumiType === token
    : undefined;
}

function isCopyOf(candidate: Function, resourceClass: Function): boolean {
  return candidate.name === resourceClass.name && candidate.toString() === resourceClass.toString();
}

function isOfClass(instance: Resource, resourceClass: Function): boolean {
  if (instance instanceof resourceClass) return true;
  return (
    ownTest(resourceClass)?.(instance) ?? classesOf(instance).some((candidate) => isCopyOf(candidate, resourceClass))
  );
}

function refuseNamesake(instances: Iterable<Resource>, resourceClass: Function): void {
  const { name } = resourceClass;
  const hasNamesake = (instance: Resource): boolean =>
    classesOf(instance).some((candidate) => candidate.name === name && !ownTest(candidate));
  if (ownTest(resourceClass) || ![...instances].some(hasNamesake)) return;
  const fix = "Import the class from the file that the program imports, or filter `resources` by `type`.";
  throw new Error(`The program made resources of another class that is also called ${name}.\n${fix}`);
}

export function finders(
  resources: SimulatedResource[],
  instances: ReadonlyMap<unknown, Resource>,
): Pick<Simulation, "all" | "one"> {
  const all = (resourceClass: Function): any[] => {
    const found = resources.filter(({ urn }) => instances.has(urn) && isOfClass(instances.get(urn)!, resourceClass));
    if (found.length === 0) refuseNamesake(instances.values(), resourceClass);
    return found;
  };
  const one = (resourceClass: Function, name?: string): any => {
    const ofClass: SimulatedResource[] = all(resourceClass);
    const matches = ofClass.filter((resource) => name === undefined || resource.name === name);
    if (matches.length === 1) return matches[0];
    const wanted = name === undefined ? resourceClass.name : `${resourceClass.name} named "${name}"`;
    const names = ofClass.map((resource) => `"${resource.name}"`).join(", ");
    throw new Error(`Expected one ${wanted}, but the program made ${names || "none"}.`);
  };
  return { all, one };
}
