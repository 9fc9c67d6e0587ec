import * as kubernetes from "@pulumi/kubernetes";
import * as purlin from "purlin";

const config = new purlin.Config();

const namespace = new kubernetes.NamespaceV1("shop", { metadata: { name: "shop" } }).metadata.name;

const settings = new kubernetes.ConfigMapV1("settings", {
  metadata: { namespace, name: "settings" },
  data: { LOG_LEVEL: "info" },
});

const credentials = new kubernetes.SecretV1("credentials", {
  metadata: { namespace, name: "credentials" },
  data: { API_TOKEN: config.requireSecret("apiToken") },
});

const labels = { app: "web" };
const web = new kubernetes.DeploymentV1("web", {
  metadata: { namespace, name: "web" },
  waitForRollout: false,
  spec: {
    replicas: "2",
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: {
        containers: [
          {
            name: "web",
            image: "nginx:1.27",
            ports: [{ containerPort: 80 }],
            envFroms: [
              { configMapRef: { name: settings.metadata.name } },
              { secretRef: { name: credentials.metadata.name } },
            ],
          },
        ],
      },
    },
  },
});

export const deployment = web.id;
