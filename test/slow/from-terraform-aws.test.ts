// OpenTofu builds a state on four providers, with moto for AWS. Purlin takes it over, changes it and destroys it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { startMoto } from "../support/moto.js";
import { requiredProviders, stackWithMirrors, tofuState } from "../support/tofu-state.js";

const PROVIDERS = ["random", "tls", "local", "aws"] as const;
const SERVICES = ["s3", "s3control", "iam", "sts", "ec2", "ssm", "sqs"];

const awsProvider = (endpoint: string, more: string) => `
provider "aws" {
  ${more}
  access_key                  = "test"
  secret_key                  = "test"
  s3_use_path_style           = true
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  endpoints {
    ${SERVICES.map((name) => `${name} = "${endpoint}"`).join("\n")}
  }
}`;

const ROOT = `${requiredProviders(...PROVIDERS)}
resource "random_pet" "site" {}
resource "random_password" "db" { length = 20 }
resource "tls_private_key" "deploy" { algorithm = "ED25519" }
resource "local_file" "key" {
  filename = "deploy.pub"
  content  = tls_private_key.deploy.public_key_openssh
}
resource "aws_ssm_parameter" "db" {
  provider = aws.west
  name     = "/shop/db"
  type     = "SecureString"
  value    = random_password.db.result
}
resource "aws_s3_bucket" "store" {
  for_each = toset(["logs", "assets"])
  bucket   = "\${random_pet.site.id}-\${each.key}"
  tags     = { team = "shop-\${each.key}" }
}
resource "aws_s3_object" "page" {
  bucket  = aws_s3_bucket.store["assets"].id
  key     = "index.html"
  content = "<h1>Open</h1>"
}
resource "aws_iam_policy" "read" {
  name = "read-logs"
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "\${aws_s3_bucket.store["logs"].arn}/*" }]
  })
}
module "network" { source = "./network" }
output "vpc" { value = module.network.vpc }`;

const NETWORK = `${requiredProviders("aws")}
resource "aws_vpc" "main" { cidr_block = "10.1.0.0/16" }
resource "aws_subnet" "app" {
  count      = 2
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.1.\${count.index}.0/24"
}
resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id
  ingress {
    from_port   = 443
    to_port     = 443
    protocol    = "tcp"
    cidr_blocks = ["0.0.0.0/0"]
  }
}
output "vpc" { value = aws_vpc.main.id }`;

let moto;

afterAll(() => moto?.stop());

test("Purlin takes over OpenTofu's state, previews no change, changes one resource and destroys them all", async () => {
  moto = await startMoto();
  const { endpoint, call } = moto;
  const providers = awsProvider(endpoint, 'region = "us-east-1"');
  const west = awsProvider(endpoint, 'alias = "west"\nregion = "us-west-2"');
  const tofu = await tofuState([...PROVIDERS], { "main.tf": ROOT + providers + west, "network/main.tf": NETWORK });
  const stack = await stackWithMirrors([...PROVIDERS]);
  for (const [namespace, region] of Object.entries({ aws: "us-east-1", "aws-west": "us-west-2" })) {
    const settings = {
      region,
      accessKey: "test",
      endpoints: JSON.stringify([Object.fromEntries(SERVICES.map((name) => [name, endpoint]))]),
      s3UsePathStyle: "true",
      skipCredentialsValidation: "true",
      skipMetadataApiCheck: "true",
      skipRequestingAccountId: "true",
    };
    const plain = Object.entries(settings).map(([key, value]) => [`${namespace}:${key}`, value]);
    await stack.configure(Object.fromEntries(plain), { [`${namespace}:secretKey`]: "test" });
  }

  const flags = ["--skip-preview", "--protect=false", "--out", "index.ts"];
  const { stderr } = await stack.must("import", "--from", "terraform", tofu.file, ...flags);
  const code = stack.read("index.ts");
  expect(stderr).not.toContain("Left out");
  expect(code).toContain("vpcId: networkMainVpc.id");
  expect(code).toContain("bucket: storeAssetsS3Bucket.bucket");
  expect(code).toContain("${storeLogsS3Bucket.arn}/*");
  expect(code).toContain("value: dbPassword.result");
  expect(code).toContain('cidrBlock: "10.1.0.0/16"');
  expect(code).not.toMatch(/grants|versioning|tagsAll|vpc-[0-9a-f]{8}/);
  await stack.must("preview", "--expect-no-changes");

  stack.edit(["<h1>Open</h1>", "<h1>Closed</h1>"]);
  expect((await stack.up()).stdout).toMatch(/1 updated/);
  const Bucket = (await call("s3", "list_buckets")).Buckets.find(({ Name }) => Name.endsWith("assets")).Name;
  expect((await call("s3", "get_object", { Bucket, Key: "index.html" })).Body).toBe("<h1>Closed</h1>");

  await stack.destroy();
  expect((await call("s3", "list_buckets")).Buckets).toEqual([]);
  expect((await call("ec2", "describe_vpcs")).Vpcs.filter(({ IsDefault }) => !IsDefault)).toEqual([]);
  expect((await call("iam", "list_policies", { Scope: "Local" })).Policies).toEqual([]);
  expect(existsSync(join(tofu.dir, "deploy.pub"))).toBe(false);
  expect(readFileSync(tofu.file, "utf8")).toBe(tofu.text);
});
