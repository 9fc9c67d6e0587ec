import * as aws from "@pulumi/aws";
import * as purlin from "purlin";

const tags = { stack: purlin.getStack(), cost_center: "shop" };

const bucket = new aws.S3Bucket("assets", { bucketPrefix: "assets-" });

new aws.S3Object("page", {
  bucket: bucket.bucket,
  key: "index.html",
  content: "<h1>Open</h1>",
  contentType: "text/html",
});

const table = new aws.DynamodbTable("orders", {
  billingMode: "PAY_PER_REQUEST",
  hashKey: "customer",
  rangeKey: "placed",
  attributes: [
    { name: "placed", type: "N" },
    { name: "customer", type: "S" },
  ],
});

const trust = aws.getIamPolicyDocumentOutput({
  statements: [{ actions: ["sts:AssumeRole"], principals: [{ type: "Service", identifiers: ["ec2.amazonaws.com"] }] }],
});
const role = new aws.IamRole("worker", { namePrefix: "worker-", assumeRolePolicy: trust.json, tags });

const vpc = new aws.Vpc("network", { cidrBlock: "10.1.0.0/16", tags });
const subnet = new aws.Subnet("front", { vpcId: vpc.id, cidrBlock: "10.1.1.0/24" });
const group = new aws.SecurityGroup("web", {
  vpcId: vpc.id,
  ingresses: [80, 443].map((port) => ({ protocol: "tcp", fromPort: port, toPort: port, cidrBlocks: [vpc.cidrBlock] })),
});

export const bucketName = bucket.bucket;
export const tableName = table.name;
export const roleName = role.name;
export const subnetId = subnet.id;
export const groupId = group.id;
