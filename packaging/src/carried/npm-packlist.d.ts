declare module "npm-packlist" {
  /** The parts of npm's dependency tree that the library reads. */
  interface Tree {
    readonly path: string;
    readonly package: object;
    readonly isProjectRoot: true;
    readonly edgesOut: ReadonlyMap<string, never>;
  }
  export default function packlist(tree: Tree): Promise<string[]>;
}
