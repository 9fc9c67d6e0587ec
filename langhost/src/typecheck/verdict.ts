// The native compiler checks first, since it is several times quicker. A program that it would stop is shown
// to the compiler that Pulumi would use, which has the last word.
import { tmpdir } from "node:os";
import type { SuperviseOptions } from "@purlin/support/processes";
import { cacheFolder, digest, isInside } from "../files.js";
import type { SourceTree } from "../loader/source-tree.js";
import { pnpRoot } from "../plug-and-play.js";
import { compilerFor, isAtLeast, isNative, ourCompiler, type Compiler } from "../typescript/compilers.js";
import { ignoredCodes, inFilesThatRun, usesNamespaceAsValue } from "./blocking.js";
import { runCompiler } from "./compiler.js";
import type { CompilerReport, TypeDiagnostic } from "./report.js";
import { checkSettings, type CheckedProgram } from "./settings.js";

export interface Verdict {
  readonly errors: readonly TypeDiagnostic[];
  readonly files: readonly string[];
  readonly isOutdated?: boolean;
}

const isSyntaxError = ({ code }: TypeDiagnostic): boolean => code < 2000;

/** After a complaint about the settings, `tsc` looks at no types. */
function objectsToSettings({ diagnostics, files }: CompilerReport): boolean {
  return diagnostics.some(({ file }) => !file || !files.includes(file));
}

export class TypeCheck {
  private readonly compiler: Compiler;
  private readonly first: Compiler;
  private readonly ignored: readonly number[];

  constructor(
    private readonly program: CheckedProgram,
    private readonly tree: SourceTree,
    private readonly options: SuperviseOptions,
  ) {
    this.compiler = compilerFor(program.programDir);
    // The native one would pass a default import that then has no value.
    const onlyClassicKnows = this.compiler.origin === "project" && this.interopSetting === false;
    this.first = isNative(this.compiler) || onlyClassicKnows ? this.compiler : ourCompiler();
    this.ignored = ignoredCodes(tree, this.compiler, options.env);
  }

  /** Changes with all that bears on the verdict, apart from the files. */
  key(): string {
    const { compiler, first, ignored, interopSetting } = this;
    return digest(
      JSON.stringify([compiler, first, ignored, interopSetting, checkSettings(this.program, this.tree, first)]),
    );
  }

  async run(): Promise<Verdict> {
    const { compiler, first } = this;
    const quick = await this.verdictOf(first);
    if (quick.errors.length === 0) return quick;
    if (first === compiler) return quick.isOutdated ? this.verdictOf(ourCompiler()) : quick;

    const last = await this.verdictOf(compiler);
    // A compiler that cannot read a package's declarations blames the program for it, or takes all in them for `any`.
    const isTrusted = compiler.origin === "project" && !last.isOutdated;
    const { kind, root } = this.program.sdk;
    const misreadsPurlin =
      !isAtLeast(compiler, 4) && kind === "purlin" && last.files.some((file) => isInside(`${root}/dist`, file));
    const passes = last.errors.length === 0 && !misreadsPurlin;
    return isTrusted || passes ? { ...last, files: [...new Set([...quick.files, ...last.files])] } : quick;
  }

  private get interopSetting(): unknown {
    return this.tree.projectTsconfig()?.config.compilerOptions?.esModuleInterop;
  }

  private async verdictOf(compiler: Compiler, throughApi: boolean = !isNative(compiler)): Promise<Verdict> {
    const { program, tree } = this;
    const cache = cacheFolder(program.programDir);
    const run = {
      compiler,
      throughApi: throughApi || pnpRoot(program.programDir) !== undefined,
      scratchParents: cache ? [cache, tmpdir()] : [tmpdir()],
      options: this.options,
    };
    const report = await runCompiler(run, checkSettings(program, tree, compiler));
    const mayCallNamespace = this.compiler.origin === "purlin" && !this.interopSetting;
    const complaints = report.diagnostics.filter(
      (diagnostic) =>
        !this.ignored.includes(diagnostic.code) && !(mayCallNamespace && usesNamespaceAsValue(diagnostic)),
    );
    const errors = inFilesThatRun(complaints, tree, program.entry);
    const mayHaveGivenUp = !run.throughApi && (complaints.some(isSyntaxError) || objectsToSettings(report));
    return mayHaveGivenUp && errors.length === 0 ? this.verdictOf(compiler, true) : { ...report, errors };
  }
}
