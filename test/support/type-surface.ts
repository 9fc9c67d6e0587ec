import ts from "typescript";

export function compile(file: string): ts.Program {
  return ts.createProgram([file], {
    strict: true,
    declaration: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    lib: ["lib.es2022.d.ts"],
    types: [],
  });
}

/** The exports of a package that the program's root file imports, with their members, as dotted names. */
export function publicNames(program: ts.Program, packageName: string): string[] {
  const checker = program.getTypeChecker();
  const imports = program.getSourceFile(program.getRootFileNames()[0]).statements.filter(ts.isImportDeclaration);
  const { moduleSpecifier } = imports.find((statement) => statement.moduleSpecifier.getText() === `"${packageName}"`);
  const isPrivate = ({ valueDeclaration }: ts.Symbol) =>
    valueDeclaration && ts.getCombinedModifierFlags(valueDeclaration) & ts.ModifierFlags.Private;
  const membersOf = (symbol: ts.Symbol) => {
    if (symbol.flags & ts.SymbolFlags.Module) return checker.getExportsOfModule(symbol);
    const isAliasOfInterface =
      symbol.flags & ts.SymbolFlags.TypeAlias && checker.getDeclaredTypeOfSymbol(symbol).isClassOrInterface();
    if (!isAliasOfInterface && !(symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface))) return [];
    const statics = symbol.flags & ts.SymbolFlags.Class ? checker.getTypeOfSymbol(symbol).getProperties() : [];
    return [...checker.getDeclaredTypeOfSymbol(symbol).getProperties(), ...statics].filter(
      (member) => !isPrivate(member),
    );
  };
  const namesIn = (owner: ts.Symbol, prefix: string): string[] =>
    membersOf(owner).flatMap((member) => {
      const target = member.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(member) : member;
      return [prefix + member.name, ...namesIn(target, `${prefix}${member.name}.`)];
    });
  return namesIn(checker.getSymbolAtLocation(moduleSpecifier), "");
}
