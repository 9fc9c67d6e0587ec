// examples/terraform-aws against moto, checked with boto3.
import { createHash } from "node:crypto";
import { compileFunction } from "node:vm";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startMoto } from "../support/moto.js";
import { exampleFiles, mirrorOf, terraformStack } from "../support/terraform-stack.js";

const ONLY = "LambdaFunction,s3_bucket,s3_object,dynamodb_table,iam_role,iam_policy_document,Vpc,Subnet,SecurityGroup";

let moto;
let stack;
let aws;
let made;

const page = async () => (await aws("s3", "get_object", { Bucket: made.bucketName, Key: "index.html" })).Body;
const bucketNames = async () => (await aws("s3", "list_buckets")).Buckets.map(({ Name }) => Name);
const ourVpcs = async () => (await aws("ec2", "describe_vpcs")).Vpcs.filter(({ IsDefault }) => !IsDefault);

async function openPorts() {
  const { SecurityGroups } = await aws("ec2", "describe_security_groups", { GroupIds: [made.groupId] });
  return SecurityGroups[0].IpPermissions.map(({ FromPort }) => FromPort).sort((left, right) => left - right);
}

beforeAll(async () => {
  moto = await startMoto();
  aws = moto.call;
  const { endpoint } = moto;
  stack = await terraformStack(exampleFiles("terraform-aws"), {
    env: { PURLIN_TERRAFORM_MIRROR: await mirrorOf("aws"), AWS_ENDPOINT_URL: endpoint },
  });
  await stack.add("hashicorp/aws", "6.46.0", "--only", ONLY);
  const endpoints = Object.fromEntries(
    ["s3", "s3control", "dynamodb", "iam", "sts", "ec2", "lambda"].map((name) => [name, endpoint]),
  );
  await stack.configure(
    {
      "aws:region": "us-east-1",
      "aws:accessKey": "test",
      "aws:endpoints": JSON.stringify([endpoints]),
      "aws:s3UsePathStyle": "true",
      "aws:skipCredentialsValidation": "true",
      "aws:skipMetadataApiCheck": "true",
      "aws:skipRequestingAccountId": "true",
    },
    { "aws:secretKey": "test" },
  );
});

afterAll(() => moto?.stop());

test("preview makes nothing, and up makes everything", async () => {
  expect(Object.values(await stack.planned())).toEqual(Array(7).fill("create"));
  expect(await bucketNames()).toEqual([]);
  await stack.up();
  made = await stack.outputs();
  expect(await page()).toBe("<h1>Open</h1>");
  expect((await aws("dynamodb", "describe_table", { TableName: made.tableName })).Table.KeySchema).toHaveLength(2);
  const { Role } = await aws("iam", "get_role", { RoleName: made.roleName });
  expect(Role.Tags).toContainEqual({ Key: "cost_center", Value: "shop" });
  expect(JSON.stringify(Role.AssumeRolePolicyDocument)).toContain("ec2.amazonaws.com");
  expect(await openPorts()).toEqual([80, 443]);
  stack.edit(["[80, 443]", "[443, 80]"]);
  await stack.expectNoChanges();
});

test("updates and replacements", async () => {
  stack.edit(["<h1>Open</h1>", "<h1>Shut</h1>"], ["[443, 80]", "[443, 8080]"], ["10.1.1.0/24", "10.1.2.0/24"]);
  stack.edit(
    ['{ name: "placed", type: "N" }', '{ name: "number", type: "N" }'],
    ['rangeKey: "placed"', 'rangeKey: "number"'],
  );
  expect(await stack.planned()).toEqual({ page: "update", web: "update", front: "replace", orders: "replace" });
  await stack.up();
  made = await stack.outputs();
  expect([await page(), await openPorts()]).toEqual(["<h1>Shut</h1>", [443, 8080]]);
  expect((await aws("dynamodb", "list_tables")).TableNames).toEqual([made.tableName]);
  const [{ VpcId }] = await ourVpcs();
  const { Subnets } = await aws("ec2", "describe_subnets", { Filters: [{ Name: "vpc-id", Values: [VpcId] }] });
  expect(Subnets).toMatchObject([{ SubnetId: made.subnetId, CidrBlock: "10.1.2.0/24" }]);
});

test("drift is found by a refresh and undone by up", async () => {
  const rule = { IpProtocol: "tcp", FromPort: 22, ToPort: 22, CidrIp: "10.9.0.0/16" };
  await aws("ec2", "authorize_security_group_ingress", { GroupId: made.groupId, ...rule });
  await aws("s3", "delete_object", { Bucket: made.bucketName, Key: "index.html" });
  await stack.refresh();
  expect(await stack.planned()).toEqual({ page: "create", web: "update" });
  await stack.up();
  expect([await page(), await openPorts()]).toEqual(["<h1>Shut</h1>", [443, 8080]]);
});

test("a bucket and a VPC that exist are imported", async () => {
  await aws("s3", "create_bucket", { Bucket: "old-logs" });
  const { Vpc } = await aws("ec2", "create_vpc", { CidrBlock: "10.2.0.0/16" });
  await stack.adopt("aws:index/s3Bucket:S3Bucket", "logs", "old-logs");
  await stack.adopt("aws:index/vpc:Vpc", "legacy", Vpc.VpcId);
  await stack.expectNoChanges();
});

test("a bundle is deployed as a function, and edits to its imports and to a plain file arrive", async () => {
  const program = `
    import * as aws from "@pulumi/aws";
    import * as purlin from "purlin";

    const statement = { Effect: "Allow", Action: "sts:AssumeRole", Principal: { Service: "lambda.amazonaws.com" } };
    const role = new aws.IamRole("runner", { assumeRolePolicy: JSON.stringify({ Version: "2012-10-17", Statement: [statement] }) });
    const settings = { functionName: "greet", role: role.arn, handler: "index.handler", runtime: "nodejs20.x" };
    const code = new purlin.asset.Bundle("./handler.ts");
    const { bucket } = new aws.S3Bucket("functions", { bucket: "functions" });
    new aws.LambdaFunction("greet", { ...settings, filename: code });
    new aws.S3Object("code", { bucket, key: "code.zip", source: code });
    new aws.S3Object("notes", { bucket, key: "notes.txt", source: "notes.txt" });`;
  stack.write({
    "index.ts": `import "./functions";\n${stack.read("index.ts")}`,
    "functions.ts": program,
    "handler.ts":
      'import { greeting } from "./words";\nexport const handler = (name: string) => `${greeting}, ${name}`;',
    "words.ts": 'export const greeting = "Hello";',
    "notes.txt": "first",
  });
  const stored = async () => {
    // moto does not give a function's code back, so the same bundle is read from a bucket and matched by its digest.
    const zip = Buffer.from((await aws("s3", "get_object", { Bucket: "functions", Key: "code.zip" })).Body, "latin1");
    const { CodeSha256 } = (await aws("lambda", "get_function", { FunctionName: "greet" })).Configuration;
    expect(CodeSha256).toBe(createHash("sha256").update(zip).digest("base64"));
    const module = { exports: {} };
    compileFunction(strFromU8(unzipSync(zip)["index.js"]), ["module"])(module);
    const notes = await aws("s3", "get_object", { Bucket: "functions", Key: "notes.txt" });
    return [module.exports.handler("Ada"), notes.Body];
  };
  await stack.up();
  expect(await stored()).toEqual(["Hello, Ada", "first"]);
  stack.write({ "words.ts": 'export const greeting = "Welcome";', "notes.txt": "second" });
  expect(await stack.planned()).toEqual({ greet: "update", code: "update", notes: "update" });
  await stack.up();
  expect(await stored()).toEqual(["Welcome, Ada", "second"]);
  await stack.expectNoChanges();
});

test("destroy removes it all", async () => {
  await stack.destroy();
  expect([await bucketNames(), await ourVpcs()]).toEqual([[], []]);
  expect((await aws("lambda", "list_functions")).Functions).toEqual([]);
  expect((await aws("iam", "list_roles")).Roles).toEqual([]);
  expect((await aws("dynamodb", "list_tables")).TableNames).toEqual([]);
});
