// A stack's state: as a tree with its outputs, as a graph, and one resource at a time.
import { printableLine, printableText, SavedResources, shownProperties } from "@purlin/display/pages";
import { parseProviderReference } from "@purlin/protocol/urn";
import { unmarkedProvider, type Migration } from "@purlin/state";
import type { ResourceState } from "@purlin/state/snapshot";
import type { Call } from "../../call.js";
import type { Route, RouteRequest, TextQuery } from "../../http/route.js";
import { Refusal } from "../../refusal.js";
import { viewState } from "../../stacks/exports.js";
import { referencesOf } from "../../stacks/listing.js";
import { findStack, tagsOf, type Stack } from "../../stacks/rows.js";
import { resourcesOf, type Operation, type State } from "../../state/model.js";
import { framedPage } from "../frame.js";
import { resourceLink, STACK_PAGE, stackLink, withQuery } from "../links.js";
import { momentOf } from "../moments.js";
import { page } from "../page-routes.js";
import { pageNumber, slicePage } from "../paging.js";
import { stackHeading, type Tab } from "../stack-heading.js";

const ROWS_PER_PAGE = 200;

const MARKS = [
  ["protect", "protected", "cyan"],
  ["external", "read only", "dim"],
  ["retainOnDelete", "retained", "dim"],
  ["taint", "tainted", "yellow"],
  ["delete", "awaits deletion", "red"],
  ["pendingReplacement", "awaits replacement", "red"],
] as const;

const renderTree = framedPage("stack", "Stacks");
const renderGraph = framedPage("graph", "Stacks");
const renderResource = framedPage("resource", "Stacks");

type PageRequest = RouteRequest<undefined, TextQuery>;

interface Opened {
  readonly stack: Stack;
  readonly saved: SavedResources;
  readonly pending: readonly Operation[];
  readonly heading: object;
  readonly linkTo: (urn: string) => ReturnType<typeof resourceLink>;
}

/** A mark that cannot be read must not hide the stack. */
function migrationOf({ deployment }: State): Migration | undefined {
  try {
    return unmarkedProvider(deployment.secrets_providers).migration;
  } catch {
    return undefined;
  }
}

async function open(call: Call, { stack: name, query }: PageRequest, tab: Tab): Promise<Opened> {
  const version = pageNumber(query.version);
  if (query.version && !version) throw new Refusal(400, "A version is the number of an update.");
  const stack = await findStack(call, name);
  const state = await viewState(call, name, { version });
  const migration = migrationOf(state);
  return {
    stack,
    saved: new SavedResources(resourcesOf(state)),
    pending: state.deployment.pending_operations ?? [],
    heading: {
      ...(await stackHeading(call, stack, tab, query.version)),
      migration: migration && { ...migration, hasLeft: migration.role === "left" },
    },
    linkTo: (urn) => resourceLink(name, urn, query.version),
  };
}

function marksOf(resource: ResourceState): object[] {
  const marks = MARKS.filter(([field]) => resource[field]).map(([, word, colour]) => ({ word, colour }));
  return resource.initErrors?.length ? [...marks, { word: "not ready", colour: "red" }] : marks;
}

function identityOf(resource: ResourceState): object {
  return { id: printableLine(resource.id ?? ""), marks: marksOf(resource) };
}

async function treePage(call: Call, request: PageRequest): Promise<string> {
  const { stack, saved, pending, heading, linkTo } = await open(call, request, "Resources");
  const place = { path: `/${stack.name}`, query: request.query };
  const { items, pager } = slicePage(saved.tree(), place, { size: ROWS_PER_PAGE, field: "resources" });
  const { reads, readBy, hiddenReaders } = (await referencesOf(call, [stack])).get(stack.name)!;
  const replaced = saved.all.filter((resource) => resource.delete && saved.find(resource.urn) !== resource);
  return renderTree(call, {
    heading,
    count: saved.all.length,
    rows: items.map(({ urn, guides, resource }) => {
      return {
        ...linkTo(urn),
        ...(resource ? identityOf(resource) : { isMissing: true }),
        guides,
        level: guides.length + 1,
      };
    }),
    pager,
    outputs: shownProperties(saved.root?.outputs ?? {}),
    tags: shownProperties(tagsOf(stack)),
    reads: reads.map(stackLink),
    readBy: readBy.map(stackLink),
    hiddenReaders,
    hasReaders: readBy.length + hiddenReaders > 0,
    replaced: replaced.map((resource) => ({ ...linkTo(resource.urn), ...identityOf(resource) })),
    // While an update runs, they are only its steps under way.
    pending: stack.active_update ? [] : pending.map(({ type, resource }) => ({ ...linkTo(resource.urn), doing: type })),
  });
}

async function graphPage(call: Call, request: PageRequest): Promise<string> {
  const { saved, heading, linkTo } = await open(call, request, "Graph");
  const { focus } = request.query;
  const graph = saved.graph(focus);
  const nodes = graph.nodes.map((node) => ({ ...node, link: linkTo(node.urn), isFocus: node.urn === focus }));
  return renderGraph(call, { ...graph, nodes, heading });
}

async function resourcePage(call: Call, request: PageRequest): Promise<string> {
  const { stack, saved, heading, linkTo } = await open(call, request, "Resources");
  const { urn = "", version } = request.query;
  const resource = saved.find(urn);
  if (!resource) throw new Refusal(404, `Stack ${stack.name} has no such resource. It may have been deleted.`);
  const provider = parseProviderReference(resource.provider ?? "");
  const urnsWhere = (test: (other: ResourceState) => unknown): string[] => saved.all.filter(test).map((it) => it.urn);
  const relations = {
    Parent: resource.parent ? [resource.parent] : [],
    Provider: provider ? [provider.urn] : [],
    "Depends on": resource.dependencies ?? [],
    "Needed by": urnsWhere(({ dependencies }) => dependencies?.includes(resource.urn)),
    Child: urnsWhere(({ parent }) => parent === urn),
  };
  const related = Object.entries(relations).flatMap(([relation, urns]) => urns.map((it) => ({ relation, urn: it })));
  const { items, pager } = slicePage(related, { path: `/${stack.name}/resource`, query: request.query });
  return renderResource(call, {
    ...linkTo(urn),
    ...identityOf(resource),
    heading,
    urn: printableLine(urn),
    created: momentOf(resource.created),
    modified: momentOf(resource.modified),
    errors: resource.initErrors?.map(printableText),
    inputs: shownProperties(resource.inputs),
    outputs: shownProperties(resource.outputs),
    related: items.map(({ relation, urn: other }) => ({ relation, ...linkTo(other) })),
    pager,
    graphHref: `${withQuery(`/${stack.name}/graph`, { focus: urn, version })}#focus`,
  });
}

export const resourceRoutes: readonly Route[] = [
  page(STACK_PAGE, "reader", treePage),
  page(`${STACK_PAGE}/graph`, "reader", graphPage),
  page(`${STACK_PAGE}/resource`, "reader", resourcePage),
];
