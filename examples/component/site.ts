import * as purlin from "purlin";
import * as system from "purlin/system";

export interface SiteArgs {
  folder: string;
  /** The text of each page, by its name. */
  pages: Record<string, purlin.Input<string>>;
  /** Adds a login that only the folder's owner can read. */
  private?: boolean;
}

/** A folder of pages, with a list of their checksums. */
export class Site extends purlin.ComponentResource {
  readonly checksums: purlin.Output<Record<string, string>>;
  readonly password: purlin.Output<string> | undefined;

  constructor(name: string, args: SiteArgs, opts?: purlin.ComponentResourceOptions) {
    super("example:index:Site", name, {}, opts);
    if (!("index" in args.pages)) throw new purlin.ResourceError('A site needs a page named "index".', this);
    const child = { parent: this };
    const folder = new system.Directory(name, { path: args.folder }, child);

    const checksums: Record<string, purlin.Output<string>> = {};
    for (const [page, content] of Object.entries(args.pages)) {
      const path = purlin.interpolate`${folder.path}/${page}.html`;
      checksums[page] = new system.File(`${name}-${page}`, { path, content }, child).sha256;
    }
    this.checksums = purlin.output(checksums);

    if (args.private) {
      this.password = purlin.secret(new system.Password(name, { length: 24 }, child).result);
      const login = {
        path: purlin.interpolate`${folder.path}/.login`,
        content: purlin.interpolate`admin:${this.password}\n`,
        mode: "0600",
      };
      new system.File(`${name}-login`, login, child);
    }
    this.registerOutputs({ checksums: this.checksums, password: this.password });
  }
}
