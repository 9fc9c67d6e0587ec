import * as policy from "purlin/policy";
import * as system from "purlin/system";

const longPasswords: policy.ResourceValidationPolicy = {
  name: "long-passwords",
  description: "Passwords must be long.",
  configSchema: { properties: { shortest: { type: "integer", minimum: 8, default: 20 } } },
  validateResource: policy.validateResourceOfType(system.Password, ({ length }, args, report) => {
    const { shortest } = args.getConfig<{ shortest: number }>();
    if (length !== undefined && length < shortest) report(`It has ${length} characters, and needs ${shortest}.`);
  }),
};

const privateKeys: policy.ResourceValidationPolicy = {
  name: "private-keys",
  description: "Only its owner may read a key file.",
  enforcementLevel: "remediate",
  ...policy.validateRemediateResourceOfType(system.File, (file, _args, report) => {
    if (!file.path.endsWith(".key") || file.mode === "0600") return undefined;
    report('Set its mode to "0600".');
    file.mode = "0600";
    return file;
  }),
};

const onePerPath: policy.StackValidationPolicy = {
  name: "one-per-path",
  description: "Two resources must not manage one file.",
  validateStack: policy.validateStackResourcesOfType(system.File, (files, { resources }, report) => {
    const paths = new Set<string>();
    files.forEach(({ path }, index) => {
      if (paths.has(path)) report(`${path} is already managed.`, resources[index]?.urn);
      paths.add(path);
    });
  }),
};

export const pack: policy.PolicyPackArgs = {
  enforcementLevel: "mandatory",
  policies: [longPasswords, privateKeys, onePerPath],
};
