# A provider bridged from Terraform, and served by a parameterized plugin.
name: bridged
meta: { moduleFormat: "(.*)(?:/[^/]*)" }
parameterization:
  baseProvider: { name: terraform-provider, version: 1.0.0 }
  parameter: eyJhIjoxfQ==
language:
  nodejs: { packageName: bridged-sdk, compatibility: tfbridge20, disableUnionOutputTypes: true }
types:
  bridged:net/GateRule:GateRule:
    type: object
    properties:
      port: { type: string, oneOf: [{ type: string }, { type: integer }] }
  bridged:net/getGateFilter:getGateFilter: { type: object, properties: { name: { type: string } } }
resources:
  bridged:net/gate:Gate:
    properties:
      rules: { type: array, items: { $ref: "#/types/bridged:net/GateRule:GateRule" } }
    # A state that repeats this many arguments inherits them.
    inputProperties:
      rule: { $ref: "#/types/bridged:net/GateRule:GateRule" }
      a: &text { type: string }
      b: *text
      c: *text
      d: *text
      e: *text
      f: *text
      g: *text
      h: *text
      i: *text
      j: *text
      k: *text
      l: *text
      m: *text
      n: *text
      o: *text
      p: *text
      q: *text
      r: *text
      s: *text
      t: *text
      u: *text
      v: *text
      w: *text
      x: *text
    stateInputs:
      properties:
        arn: *text
        a: *text
        b: *text
        c: *text
        d: *text
        e: *text
        f: *text
        g: *text
        h: *text
        i: *text
        j: *text
        k: *text
        l: *text
        m: *text
        n: *text
        o: *text
        p: *text
        q: *text
        r: *text
        s: *text
        t: *text
        u: *text
        v: *text
        w: *text
        x: *text
functions:
  bridged:net/getGate:getGate:
    inputs: { properties: { filter: { $ref: "#/types/bridged:net/getGateFilter:getGateFilter" } } }
    outputs: { properties: { arn: *text } }
