import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { writeFiles } from "../../support/files.js";
import { requiredProviders, stackWithMirrors, tofuState } from "../../support/tofu-state.js";

const TOKEN = "hunter2-of-the-shop";

const ROOT = `${requiredProviders("random", "tls", "local")}
provider "random" { alias = "other" }
variable "token" {
  default   = "${TOKEN}"
  sensitive = true
}
resource "random_pet" "site" {}
resource "random_password" "db" {
  length  = 20
  special = false
}
resource "random_id" "shard" {
  provider    = random.other
  count       = 2
  byte_length = 8
  lifecycle { create_before_destroy = true }
}
resource "tls_private_key" "ca" { algorithm = "ED25519" }
resource "local_file" "token" {
  filename   = "token.txt"
  content    = "token=\${var.token}"
  depends_on = [tls_private_key.ca]
}
resource "local_sensitive_file" "db" {
  filename = "db.txt"
  content  = random_password.db.result
}
resource "local_file" "url" {
  filename = "url.txt"
  content  = "db://\${var.token}:\${random_password.db.result}@\${random_pet.site.id}"
}
resource "local_file" "settings" {
  filename = "settings.txt"
  content  = jsonencode({ hosts = [random_pet.site.id, "www.\${random_pet.site.id}"], port = 80 })
}
resource "local_file" "gone" {
  filename = "gone.txt"
  content  = "gone"
}
resource "terraform_data" "marker" {}
data "local_file" "source" { filename = "main.tf" }
module "page" {
  source   = "./page"
  for_each = toset(["en", "pt.br"])
  title    = "\${each.key} \`\${random_pet.site.id}\`"
  language = each.key
}
output "site" { value = random_pet.site.id }
output "db-password" {
  value     = random_password.db.result
  sensitive = true
}`;

const PAGE = `${requiredProviders("random", "local")}
variable "title" {}
variable "language" {}
resource "random_uuid" "build" {}
resource "local_file" "page" {
  filename = "\${var.language}.html"
  content  = "\${var.title} \${random_uuid.build.result}"
}`;

const PROVIDERS = ["random", "tls", "local"] as const;
const IMPORT = ["import", "--from", "terraform"];

let tofu;
let stack;

beforeAll(async () => {
  tofu = await tofuState([...PROVIDERS], { "main.tf": ROOT, "page/main.tf": PAGE });
  rmSync(join(tofu.dir, "gone.txt"));
  stack = await stackWithMirrors([...PROVIDERS], { "index.ts": "const config = 1;\n\nexport const own = config;\n" });
});

function edited(edit) {
  const state = JSON.parse(tofu.text);
  state.resources = state.resources.filter(({ type }) => type === "random_pet");
  edit(state.resources[0], state);
  writeFiles(tofu.dir, { "edited.tfstate": JSON.stringify(state) });
  return join(tofu.dir, "edited.tfstate");
}

function projectFiles() {
  const names = readdirSync(stack.dir, { withFileTypes: true });
  return names.map((entry) => [
    entry.name,
    entry.isFile() ? stack.read(entry.name) : readdirSync(join(stack.dir, entry.name)),
  ]);
}

test.each([
  ["a missing provider", (pet) => (pet.provider = 'provider["registry.terraform.io/acme/shop"]'), "acme/shop"],
  ["a newer schema", (pet) => (pet.instances[0].schema_version = 99), "random_pet.site: A newer version"],
])("%s leaves the stack and the project as they were", async (_name, edit, message) => {
  const before = projectFiles();
  const { code, stderr } = await stack.run(...IMPORT, edited(edit), "--yes", "--out", "index.ts");
  expect(stderr).toContain(message);
  expect(code).not.toBe(0);
  expect(projectFiles()).toEqual(before);
  expect(await stack.resources()).toEqual([]);
});

test("packages are taken out again when the import fails after they are added", async () => {
  const before = projectFiles();
  const file = edited(() => {});
  const { stderr } = await stack.run(...IMPORT, file, "--yes", "--report", "missing/report.txt");
  expect(stderr).toContain("Added the package random");
  expect(projectFiles()).toEqual(before);
});

test("a state is taken over, with code that plans no change", async () => {
  const { stdout, stderr } = await stack.must(...IMPORT, tofu.file, "--yes", "--protect=false", "--out", "index.ts");
  const code = stack.read("index.ts");
  const { outputs, resources } = JSON.parse(tofu.text);
  const key = resources.find(({ type }) => type === "tls_private_key").instances[0].attributes.private_key_pem;
  const stored = readdirSync(stack.backend, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const everything = [stdout, stderr, code, stack.read("Pulumi.dev.yaml")];
  everything.push(...stored.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")));
  for (const secret of [TOKEN, outputs["db-password"].value, key.split("\n")[1]]) {
    expect(everything.join()).not.toContain(secret);
  }
  expect(stderr).toMatch(
    /Left out:\n {2}local_file.gone: .*\n {2}data.local_file.source: .*\n {2}terraform_data.marker/,
  );
  expect(code.replaceAll(/"[./\w-]*\/([\w.]+\.(txt|html))"/g, '"$1"')).toMatchSnapshot();
  await stack.must("preview", "--expect-no-changes");
  expect(await stack.outputs()).toEqual({ site: outputs.site.value, "db-password": outputs["db-password"].value });
  expect(readFileSync(tofu.file, "utf8")).toBe(tofu.text);
});

test("a second import of it adds nothing", async () => {
  const before = projectFiles();
  await stack.must(...IMPORT, tofu.file, "--yes", "--skip-preview", "--protect=false", "--out", "index.ts");
  expect(projectFiles()).toEqual(before);
});

test("a change follows the references, and a destroy removes the objects", async () => {
  stack.edit(["length: 20", "length: 24"]);
  await stack.up();
  const password = readFileSync(join(tofu.dir, "db.txt"), "utf8");
  expect(password).toHaveLength(24);
  expect(readFileSync(join(tofu.dir, "url.txt"), "utf8")).toContain(`db://${TOKEN}:${password}@`);
  await stack.destroy();
  expect(["db.txt", "token.txt", "en.html"].filter((name) => existsSync(join(tofu.dir, name)))).toEqual([]);
});

test("a plain import takes Terraform's name of a type, and prints no default", async () => {
  const { stdout } = await stack.must("import", "random_string", "code", "abcdef", "--preview-only");
  expect(stdout).toMatch(/new random.String\(\s*"code",\s*{\s*length: 6,\s*}/);
});
