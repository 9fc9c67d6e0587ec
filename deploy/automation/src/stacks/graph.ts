// A stack's resources as a Graphviz graph.
import { urnName, type Urn } from "@purlin/protocol/urn";
import type { ResourceState } from "@purlin/state/snapshot";

export interface GraphOptions {
  readonly ignoreParentEdges?: boolean;
  readonly ignoreDependencyEdges?: boolean;
  readonly dependencyEdgeColor?: string;
  readonly parentEdgeColor?: string;
  readonly shortNodeName?: boolean;
  /** DOT text for the top of the graph. */
  readonly dotFragment?: string;
}

export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replace(/\r?\n|\r/g, "\\n")}"`;
}

/** For each dependency, the properties that use it. */
function propertiesByDependency({ propertyDependencies = {} }: ResourceState): Map<Urn, Set<string>> {
  const users = new Map<Urn, Set<string>>();
  for (const [property, dependencies] of Object.entries(propertyDependencies)) {
    for (const dependency of dependencies) {
      if (!users.has(dependency)) users.set(dependency, new Set());
      users.get(dependency)!.add(property);
    }
  }
  return users;
}

export function renderGraph(resources: readonly ResourceState[], options: GraphOptions = {}): string {
  const { dependencyEdgeColor = "#246C60", parentEdgeColor = "#AA6639" } = options;
  const nodes = new Map(resources.map(({ urn }, index) => [urn, `Resource${index}`]));
  const lines = options.dotFragment ? [options.dotFragment] : [];
  for (const [index, resource] of resources.entries()) {
    const node = `Resource${index}`;
    lines.push(`${node} [label=${quoted(options.shortNodeName ? urnName(resource.urn) : resource.urn)}];`);
    if (resource.parent && nodes.has(resource.parent) && !options.ignoreParentEdges) {
      lines.push(`${node} -> ${nodes.get(resource.parent)} [color=${quoted(parentEdgeColor)}];`);
    }
    const dependencies = options.ignoreDependencyEdges ? [] : (resource.dependencies ?? []);
    const users = propertiesByDependency(resource);
    for (const dependency of dependencies.filter((urn) => nodes.has(urn))) {
      const label = quoted([...(users.get(dependency) ?? [])].join(", "));
      lines.push(`${nodes.get(dependency)} -> ${node} [color=${quoted(dependencyEdgeColor)}, label=${label}];`);
    }
  }
  return `strict digraph {\n${lines.map((line) => `    ${line}\n`).join("")}}\n`;
}
