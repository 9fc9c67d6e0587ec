import { rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { npmPrefix } from "../../support/peers.js";
import { must } from "../../support/process.js";
import { project } from "../../support/project.js";

const PNP = { ".yarnrc.yml": "nodeLinker: pnp\n" };

test.each([
  ["npm", undefined, { "package-lock.json": "{}" }, ["ci"]],
  ["pnpm", "pnpm@9.15.9", { "pnpm-workspace.yaml": "packages: []\n" }, ["install", "--frozen-lockfile"]],
  ["yarn", "yarn@1.22.22", { "yarn.lock": "" }, ["install", "--frozen-lockfile"]],
  ["yarn", "@yarnpkg/cli-dist@4", { "yarn.lock": "", ...PNP }, ["install", "--immutable"]],
])(
  "a clone without its sdks folder installs with %s (%s), and then runs",
  async (manager, spec, files, cleanInstall) => {
    const tools = spec ? [join(await npmPrefix(spec), "node_modules/.bin")] : [];
    const box = project({
      ...files,
      "package.json": '{ "name": "proj", "version": "1.0.0", "private": true }',
      "schema.json": '{ "name": "shop", "version": "1.0.0", "resources": { "shop:index:Cart": {} } }',
      "index.ts": 'import { Cart } from "@pulumi/shop"; export const kind: string = Cart.name;',
    });
    Object.assign(box.env, {
      PATH: [...tools, process.env.PATH].join(delimiter),
      npm_config_offline: "true",
      npm_config_store_dir: join(box.home, "pnpm"),
      npm_config_update_notifier: "false",
      YARN_ENABLE_NETWORK: "0",
      YARN_ENABLE_TELEMETRY: "0",
      YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
      YARN_DISABLE_SELF_UPDATE_CHECK: spec?.startsWith("yarn@1") ? "true" : undefined,
      YARN_GLOBAL_FOLDER: join(box.home, "yarn"),
    });
    const remove = (...names: string[]) =>
      names.forEach((name) => rmSync(join(box.dir, name), { recursive: true, force: true }));
    const install = (...args: string[]) => must([manager, ...args], { cwd: box.dir, env: box.env });
    remove("node_modules");
    await box.must("package", "add", "./schema.json");
    await install("install", ...(manager === "pnpm" ? ["--no-frozen-lockfile"] : []));

    remove("node_modules", "sdks", ".pnp.cjs", ".yarn");
    await install(...cleanInstall);
    await box.must("install", "--no-plugins");
    await box.must("stack", "init", "dev");
    await box.must("up", "--yes", "--skip-preview");
    expect(await box.outputs()).toEqual({ kind: "Cart" });
  },
);
