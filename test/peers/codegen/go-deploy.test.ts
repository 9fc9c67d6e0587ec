// A new Go project, from `package add` to `destroy`, with no language plugin installed.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repoRoot } from "../../support/files.js";
import { goModuleFiles, pathWithGo, runGo } from "../../support/go.js";
import { terraformStack } from "../../support/terraform-stack.js";
import { providerBinary } from "../../support/terraform.js";

const COMPONENT = {
  "site/package.json": '{ "name": "site", "version": "1.0.0", "main": "index.ts" }',
  "site/index.ts": `import * as pulumi from "purlin";
    import { defineProvider } from "purlin/provider";
    import * as system from "purlin/system";
    export interface Heading { text: pulumi.Input<string>; level?: pulumi.Input<number> }
    export interface PageArgs { heading: pulumi.Input<Heading> }
    export class Page extends pulumi.ComponentResource {
      readonly path: pulumi.Output<string>;
      constructor(name: string, args: PageArgs, opts?: pulumi.ComponentResourceOptions) {
        super("site:index:Page", name, args, opts);
        const content = pulumi.output(args.heading).apply(({ text, level }) => \`<h\${level}>\${text}\`);
        this.path = new system.File(name, { path: "page.html", content }, { parent: this }).path;
      }
    }
    export default defineProvider({ components: { Page } });`,
};

function templateFiles() {
  const read = (name: string) => readFileSync(join(repoRoot, "packaging/templates/program-go", `${name}.hbs`), "utf8");
  return { "Pulumi.yaml": "name: proj\nruntime: go\n", "go.mod": read("go.mod"), "main.go": read("main.go") };
}

const programWith = (imports: string[]) => `package main

${imports.join("\n")}
import "github.com/pulumi/pulumi/sdk/v3/go/pulumi"

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		pet, err := random.NewPet(ctx, "pet", &random.PetArgs{Prefix: pulumi.String("dear"), Length: pulumi.Float64(1)})
		if err != nil {
			return err
		}
		heading := site.HeadingArgs{Text: pet.ID().ToStringOutput(), Level: pulumi.Float64(2)}
		page, err := site.NewPage(ctx, "page", &site.PageArgs{Heading: heading})
		if err != nil {
			return err
		}
		ctx.Export("path", page.Path)
		return declareDice(ctx)
	})
}
`;

test("a Go program deploys a Terraform provider's resource and a TypeScript component, and adopts a resource", async () => {
  // The template's go.mod is not tidied. The sums spare Go a look-up in its database.
  const files = { ...COMPONENT, ...templateFiles(), "go.sum": (await goModuleFiles())["go.sum"] };
  // The caches are under the real home, and nothing is left to download.
  const stack = await terraformStack(files, {
    env: { PATH: await pathWithGo(), HOME: process.env.HOME, GOPROXY: "off" },
  });
  const added = [
    await stack.add(await providerBinary("random"), "--only", "random_pet,random_integer"),
    await stack.must("package", "add", "./site"),
  ];
  expect(added.map(({ stderr }) => stderr).join("")).not.toContain("purlin install");
  const importArgs = ["random:index/integer:Integer", "dice", "4,1,1000000", "--protect=false", "--out", "dice.go"];
  await stack.must("import", ...importArgs, "--yes", "--skip-preview");
  stack.write({ "main.go": programWith(added.map(({ stdout }) => /import .*/.exec(stdout.split("with:")[1])![0])) });

  // Editors and Go's own tools accept the module before any run.
  await runGo(stack.dir, ["go", "list", "-deps", "."], { GOPROXY: "off" });
  stack.write({ "go.mod": stack.read("go.mod").replace(/^.*blang\/semver.*\n/m, "") });
  await stack.up();
  expect(stack.read("page.html")).toMatch(/^<h2>dear-[a-z]+$/);
  expect(await stack.outputs()).toEqual({ path: "page.html" });
  expect((await stack.resources()).find(({ urn }) => urn.endsWith("::dice")).outputs.result).toBe(4);

  // As on a new clone.
  rmSync(join(stack.dir, "sdks"), { recursive: true });
  expect((await stack.run("preview")).output).toContain("Run `purlin install`");
  await stack.destroy();
  expect(existsSync(join(stack.dir, "page.html"))).toBe(false);
});
