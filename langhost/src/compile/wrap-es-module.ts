// Takes the import and export statements out of an ES module, and leaves the rest of its text as it is.
import { tokenizer, tokTypes } from "acorn";
import type * as Ast from "acorn";
import type { Edits } from "./edits.js";
import type { ImportedName, Linkage } from "./types.js";

export interface EsModuleParts {
  readonly linkage: Linkage;
  /** Declares the imported names, around the body. */
  readonly outerScope: string;
  /** Hands the module's variables to the loader and waits, so that a cycle can call its functions before it runs. */
  readonly prologue: string;
}

const DEFAULT = "$default";

export function hasModuleSyntax(program: Ast.Program): boolean {
  return program.body.some(({ type }) => type === "ImportDeclaration" || type.startsWith("Export"));
}

const nameOf = (node: Ast.Identifier | Ast.Literal): string =>
  node.type === "Identifier" ? node.name : String(node.value);

function namesIn(pattern: Ast.Pattern | Ast.AssignmentProperty | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap(namesIn);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "Property":
      return namesIn(pattern.value);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    case "MemberExpression":
    case undefined:
      return [];
  }
}

function declaredNames(node: Ast.AnyNode): string[] {
  if (node.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => namesIn(id));
  const isNamed = node.type === "FunctionDeclaration" || node.type === "ClassDeclaration";
  return isNamed && node.id ? [node.id.name] : [];
}

function positionOf(wanted: Ast.TokenType, code: string, { start, end }: Ast.Node): number {
  for (const token of tokenizer(code.slice(start, end), { ecmaVersion: "latest" })) {
    if (token.type === wanted) return start + token.start;
  }
  return end;
}

class StatementReader {
  readonly requests: string[] = [];
  readonly imports = new Map<string, ImportedName>();
  readonly reexports: (ImportedName & { exportedAs: string })[] = [];
  readonly stars: number[] = [];
  /** Pairs of a local name and the name that it is exported as. */
  readonly exported: [string, string][] = [];
  readonly constants = new Set<string>([DEFAULT]);
  namesHoistedDefault = false;

  constructor(private readonly edits: Edits) {}

  read(statement: Ast.Statement | Ast.ModuleDeclaration): void {
    if (statement.type === "ImportDeclaration") this.readImport(statement);
    else if (statement.type === "ExportAllDeclaration") this.readExportAll(statement);
    else if (statement.type === "ExportNamedDeclaration") this.readNamedExport(statement);
    else if (statement.type === "ExportDefaultDeclaration") this.readDefaultExport(statement);
    else this.noteConstants(statement);
  }

  private noteConstants(node: Ast.AnyNode): void {
    if (node.type === "VariableDeclaration" && node.kind !== "const") return;
    for (const name of declaredNames(node)) this.constants.add(name);
  }

  private request(source: Ast.Literal): number {
    const specifier = String(source.value);
    if (!this.requests.includes(specifier)) this.requests.push(specifier);
    return this.requests.indexOf(specifier);
  }

  private readImport(statement: Ast.ImportDeclaration): void {
    const request = this.request(statement.source);
    for (const specifier of statement.specifiers) {
      const named = specifier.type === "ImportSpecifier" ? nameOf(specifier.imported) : "default";
      const name = specifier.type === "ImportNamespaceSpecifier" ? undefined : named;
      this.imports.set(specifier.local.name, { request, name });
    }
    this.edits.overwrite(statement, ";");
  }

  private readExportAll(statement: Ast.ExportAllDeclaration): void {
    const request = this.request(statement.source);
    if (statement.exported) this.reexports.push({ request, exportedAs: nameOf(statement.exported) });
    else this.stars.push(request);
    this.edits.overwrite(statement, ";");
  }

  private readNamedExport({ declaration, source, specifiers, start, end }: Ast.ExportNamedDeclaration): void {
    this.edits.overwrite({ start, end: declaration?.start ?? end }, ";");
    if (declaration) {
      this.noteConstants(declaration);
      for (const name of declaredNames(declaration)) this.exported.push([name, name]);
    }
    const request = source ? this.request(source) : undefined;
    for (const { local, exported } of specifiers) {
      if (request === undefined) this.exported.push([nameOf(local), nameOf(exported)]);
      else this.reexports.push({ request, name: nameOf(local), exportedAs: nameOf(exported) });
    }
  }

  private readDefaultExport(statement: Ast.ExportDefaultDeclaration): void {
    const { edits } = this;
    const { declaration, start, end } = statement;
    const [name] = declaredNames(declaration);
    this.exported.push([name ?? DEFAULT, "default"]);
    if (name !== undefined) {
      this.noteConstants(declaration);
      edits.overwrite({ start, end: declaration.start }, ";");
    } else if (declaration.type === "FunctionDeclaration") {
      const head = `;${declaration.async ? "async " : ""}function${declaration.generator ? "*" : ""} ${DEFAULT}`;
      edits.overwrite({ start, end: positionOf(tokTypes.parenL, edits.code, statement) }, head);
      this.namesHoistedDefault = true;
    } else {
      const keywordsEnd = positionOf(tokTypes._default, edits.code, statement) + "default".length;
      edits.overwrite({ start, end: keywordsEnd }, `;let ${DEFAULT}=`);
      edits.insert(end, `;__load.nameDefault(${DEFAULT}, "${DEFAULT}");`);
    }
  }
}

export function editEsModule(program: Ast.Program, edits: Edits): EsModuleParts {
  const reader = new StatementReader(edits);
  for (const statement of program.body) reader.read(statement);
  const { requests, imports, reexports, stars, constants } = reader;

  const variables = new Map<string, string[]>();
  for (const [local, exportedAs] of reader.exported) {
    const imported = imports.get(local);
    if (imported) reexports.push({ ...imported, exportedAs });
    else variables.set(local, [...(variables.get(local) ?? []), exportedAs]);
  }
  const linkage: Linkage = {
    requests,
    imports: [...imports].map(([local, imported]) => ({ ...imported, local })),
    variables: [...variables].map(([local, exportedAs]) => ({ isConstant: constants.has(local), exportedAs })),
    reexports,
    stars,
  };

  // An import is a getter of `liveImports` until it can no longer change. Then it moves to the plain variable.
  const locals = [...imports.keys()];
  const setters = locals.map((local) => `(__value) => { ${local} = __value; }`);
  const declarations = locals.map((local) => `let ${local};`);
  const getters = [...variables.keys()].map((local) => `() => ${local}`);
  const naming = reader.namesHoistedDefault ? `__load.nameDefault(${DEFAULT}, "${DEFAULT}");` : "";
  return {
    linkage,
    outerScope: `${declarations.join(" ")} __load.importSetters = [${setters.join(", ")}]; with (__load.liveImports)`,
    prologue: `__load.variableGetters = [${getters.join(", ")}]; ${naming} yield;`,
  };
}
