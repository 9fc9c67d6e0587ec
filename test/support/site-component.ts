/** A TypeScript component in the folder `site`, for programs in other languages. */
export const SITE_COMPONENT = {
  "site/package.json": '{ "name": "site", "version": "1.0.0", "main": "index.ts" }',
  "site/index.ts": `import * as pulumi from "purlin";
    import { defineProvider } from "purlin/provider";
    import * as system from "purlin/system";
    export class Page extends pulumi.ComponentResource {
      readonly path: pulumi.Output<string>;
      constructor(name: string, args: { title: pulumi.Input<string> }, opts?: pulumi.ComponentResourceOptions) {
        super("site:index:Page", name, args, opts);
        const content = pulumi.interpolate\`<h1>\${args.title}</h1>\`;
        this.path = new system.File(name, { path: "page.html", content }, { parent: this }).path;
      }
    }
    export default defineProvider({ components: { Page } });`,
};
