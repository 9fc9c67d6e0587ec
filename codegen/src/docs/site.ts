// Which page tells of each member, settled before any text is written, so that every link has an end.
import { allResources, walkProperties, walkResult, type LeafVisitor } from "@purlin/schema";
import type { EnumType, ObjectType, PackageMember, PackageModel, ProviderFunction, Resource } from "@purlin/schema";
import type { PublicNames } from "../target.js";
import { NameScope } from "../text/name-scope.js";
import { claimFileName, fileName, joinPath } from "../text/paths.js";

export type NamedType = ObjectType | EnumType;

export interface Page {
  /** With no extension. */
  readonly path: string;
  readonly module: string;
  /** The index has none, nor has the page of a module's shared types. */
  readonly member: Resource | ProviderFunction | undefined;
  /** Those that no other page uses. */
  readonly types: NamedType[];
}

/** The headings that pages have of their own, as anchors. */
const SECTIONS = ["usage", "examples", "inputs", "outputs", "methods", "import", "types", "configuration"];

function typesIn(onType: (type: NamedType) => void): LeafVisitor {
  return (leaf) => {
    if (leaf.kind === "object" || leaf.kind === "enum") onType(leaf.target);
  };
}

function walkMember(member: PackageMember, visit: LeafVisitor): void {
  if (member.kind === "object") walkProperties(member.properties, visit);
  if (member.kind === "function") {
    walkProperties(member.inputs?.properties, visit);
    walkResult(member, visit);
  }
  if (member.kind !== "resource") return;
  walkProperties([...member.inputs, ...member.outputs], visit);
  for (const method of member.methods) walkMember(method.function, visit);
}

/** It needs no escape in a link or a heading. */
function plainName(name: string): string {
  return /^\w+$/.test(name) ? name : name.replace(/[^\p{L}\p{N}_-]/gu, "-");
}

export class Site {
  readonly index: Page = { path: "index", module: "", member: undefined, types: [] };
  readonly pages: Page[] = [];
  private readonly homes = new Map<PackageMember, Page>();
  private readonly headings = new Map<PackageMember, string>();
  private readonly typePages = new Map<string, Page>();
  private readonly fileNames = new Map<string, NameScope>();

  /** `languages` are those that the pages give names in. The first one's modules are the folders. */
  constructor(
    readonly model: PackageModel,
    readonly languages: readonly PublicNames[],
  ) {
    for (const member of [...allResources(model), ...model.functions]) {
      const module = this.moduleOf(member);
      const page = this.addPage(module, this.titleOf(member), member);
      this.homes.set(member, page);
    }
    this.placeTypes();
  }

  titleOf(member: PackageMember): string {
    const isProvider = member.kind === "resource" && member.role === "provider";
    return this.headings.get(member) ?? (isProvider ? "Provider" : plainName(member.name));
  }

  /** None for a type that nothing uses. */
  pageOf(member: PackageMember): Page | undefined {
    return this.homes.get(member);
  }

  private moduleOf(member: PackageMember): string {
    return this.languages[0]!.moduleOf(member).toLowerCase();
  }

  private addPage(module: string, name: string, member?: Page["member"]): Page {
    const segments = module.split("/").filter(Boolean);
    const folder = segments.map((segment) => fileName(plainName(segment))).join("/");
    if (!this.fileNames.has(folder)) this.fileNames.set(folder, NameScope.forFiles(["index"]));
    const path = joinPath(folder, claimFileName(this.fileNames.get(folder)!, name));
    const page: Page = { path, module, member, types: [] };
    this.pages.push(page);
    return page;
  }

  private typePage(type: NamedType): Page {
    const module = this.moduleOf(type);
    if (!this.typePages.has(module)) this.typePages.set(module, this.addPage(module, "types"));
    return this.typePages.get(module)!;
  }

  /** The only page that leads to each type, or "several". A type is walked at most twice. */
  private findUsers(): Map<NamedType, Page | "several"> {
    const users = new Map<NamedType, Page | "several">();
    const pending: NamedType[] = [];
    const usedBy = (user: Page | "several"): LeafVisitor =>
      typesIn((type) => {
        const known = users.get(type);
        if (known === user || known === "several") return;
        users.set(type, known ? "several" : user);
        pending.push(type);
      });
    walkProperties(this.model.config, usedBy(this.index));
    for (const page of this.pages) walkMember(page.member!, usedBy(page));
    // The list grows while it is walked.
    for (const type of pending) walkMember(type, usedBy(users.get(type)!));
    return users;
  }

  private placeTypes(): void {
    const users = this.findUsers();
    for (const type of [...this.model.objects, ...this.model.enums]) {
      const user = users.get(type);
      const page = user === "several" || (!user && type.kind === "enum") ? this.typePage(type) : user;
      if (!page) continue;
      page.types.push(type);
      this.homes.set(type, page);
    }
    for (const { member, types } of [this.index, ...this.pages]) {
      const anchors = NameScope.forFiles([...SECTIONS, member ? this.titleOf(member) : this.model.name]);
      for (const type of types) this.headings.set(type, anchors.claim(plainName(type.name)));
    }
  }
}
