# Laid out as Kubernetes is. One module is selected, and brings what it refers to.
name: cluster
language:
  nodejs:
    compatibility: kubernetes20
    readme: "# Cluster\n\nIts own words."
    moduleToPackage: { apps.example.io/v1: apps/v1 }
config: { variables: { context: { type: string } } }
types:
  cluster:meta:Labels: { type: object, properties: { name: { type: string } } }
  cluster:batch:Schedule: { type: object, properties: { cron: { type: string } } }
resources:
  cluster:apps.example.io/v1:Fleet:
    deprecationMessage: Use a newer version.
    requiredInputs: [labels]
    inputProperties:
      labels: { $ref: "#/types/cluster:meta:Labels" }
    properties:
      labels: { $ref: "#/types/cluster:meta:Labels" }
  cluster:batch:Job:
    inputProperties:
      schedule: { $ref: "#/types/cluster:batch:Schedule" }
