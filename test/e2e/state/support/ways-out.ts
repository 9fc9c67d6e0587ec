// Each command that reads a stack, with each flag that changes what it prints or writes.

export interface WayOut {
  readonly line: string;
  /** Changes every resource of the program, or makes the run fail. */
  readonly round?: "first" | "second" | "provider fails" | "program fails";
  readonly input?: string;
  readonly isTerminal?: boolean;
  readonly fails?: boolean;
  /** Proves that the secrets came this way. */
  readonly shows?: RegExp;
}

const urn = (name: string) => `urn:pulumi:dev::proj::safe:index:Box::${name}`;
const NOW = "--yes --skip-preview";
const LOUD =
  "--diff --debug --urns --show-config --show-full-output --show-reads --show-replacement-steps --show-sames " +
  "--verbose 3";
const files = (name: string) => `--report ${name}.md --report ${name}.html --event-log ${name}.log`;
const MASKED = /\[secret\]/;

/** In the order in which they run. */
export const WAYS_OUT: readonly WayOut[] = [
  {
    line: `preview ${LOUD} ${files("preview")} --show-policy-remediations --save-plan plan.json --import-file import.json`,
    shows: MASKED,
  },
  { line: `up ${NOW} ${LOUD} --event-log up.log --plan plan.json`, shows: MASKED },
  { line: `preview --json --save-plan change.json --replace ${urn("providerId")}`, round: "second", shows: MASKED },
  { line: `up ${files("change")} ${NOW} --diff --color always`, round: "second", isTerminal: true, shows: MASKED },
  {
    line: `up ${NOW} ${files("refused")} --json`,
    round: "provider fails",
    fails: true,
    shows: /refused .*\[secret\].* for its size/,
  },
  { line: "preview --all --stack dev --accept-moves --diff --report all.md --report all.html", shows: MASKED },
  { line: "preview --output json", round: "program fails", fails: true },
  { line: `refresh ${NOW} ${LOUD} --event-log refresh.log`, shows: /drifted/ },
  { line: `import safe:index:Box outside outside ${NOW} ${LOUD} --protect=false --out code.ts`, shows: MASKED },
  { line: "stack --show-ids --show-urns", shows: MASKED },
  { line: "stack --show-name" },
  { line: "state ls --urns", shows: MASKED },
  { line: "state ls --json" },
  { line: "state get providerId", shows: MASKED },
  { line: "state get providerId --json", shows: MASKED },
  { line: "stack output", shows: MASKED },
  { line: "stack output --json", shows: MASKED },
  { line: "stack output --shell", shows: MASKED },
  { line: "stack export" },
  { line: "stack export --version 1 --file exported.json" },
  { line: "stack graph graph.dot --short-node-name" },
  { line: "stack history --full-dates" },
  { line: "stack history --json" },
  { line: "stack ls --all --json" },
  { line: "stack tag ls --json" },
  { line: "about --json" },
  { line: "config", shows: MASKED },
  { line: "config --json" },
  { line: "config set plain value" },
  { line: "config set-all --plaintext more=value" },
  { line: "config rm plain" },
  { line: "config rm-all more" },
  { line: "config cp --dest other" },
  { line: "config refresh --force" },
  ...["protect", "unprotect", "taint", "untaint"].map((verb) => ({ line: `state ${verb} ${urn("providerId")} --yes` })),
  { line: `state rename ${urn("last")} renamed --yes` },
  { line: `state move ${urn("outside")} --dest other --yes` },
  { line: `state delete ${urn("providerId")} --target-dependents --yes` },
  { line: "state repair --yes" },
  { line: "stack restore 1 --yes" },
  { line: "stack import --file exported.json" },
  { line: "cancel --yes" },
  { line: `destroy ${NOW} ${LOUD} --event-log destroy.log`, shows: MASKED },
  { line: "stack change-secrets-provider passphrase --stack other", input: "another\n" },
  { line: "stack migrate --stack other --to file://moved?create_dir=true" },
  { line: "stack rename renamed" },
  { line: "stack rm renamed --yes" },
];

export const COMMANDS_LEFT_OUT = {
  "they read neither config nor state": [
    "new",
    "install",
    "login",
    "logout",
    "whoami",
    "version",
    "completion",
    "__complete",
    "stack select",
    "stack unselect",
    "stack tag get",
    "stack tag set",
    "stack tag rm",
    "package add",
    "package ls",
    "package rm",
    "package gen-sdk",
    "package gen-docs",
    "package info",
    "package get-schema",
    "package pack",
    "package publish",
    "schema check",
    "schema diff",
    "plugin ls",
    "plugin install",
    "plugin rm",
  ],
  "the server's own tests search what it gives out": ["serve", "serve backup", "serve restore", "serve rotate-key"],
  "they manage a server's team, and read no stack": [
    "token create",
    "token ls",
    "token revoke",
    "member disable",
    "member enable",
    "audit",
    ...["member", "group", "grant", "trust", "policy"].flatMap((noun) => [`${noun} add`, `${noun} ls`, `${noun} rm`]),
  ].map((command) => `team ${command}`),
  "the test's set-up runs it": ["stack init"],
  "showing a secret is its job": ["config get"],
  "it never ends, and shows each update as `up` does": ["watch"],
};

const words = (text: string) => text.trim().split(/\s+/);

export const FLAGS_LEFT_OUT = {
  "showing secrets is its job": ["show-secrets"],
  "they only leave things out, or restyle them": words(`
    suppress-outputs suppress-progress suppress-permalink generate-code non-interactive fully-qualify-stack-names emoji
    ignore-parent-edges ignore-dependency-edges dependency-edge-color parent-edge-color dot-fragment page page-size help`),
  "they choose what is done, and not what is shown": words(`
    stack cwd config-file yes force all skip-preview preview-only lock-timeout parallel message refresh run-program
    target target-dependents target-replace exclude exclude-dependents exclude-protected continue-on-error remove
    expect-no-changes policy-pack policy-pack-config config config-path secrets-provider client exec-kind exec-agent
    import-pending-creates clear-pending-creates skip-pending-creates parent provider properties disable-integrity-checking
    path secret plaintext type raw organization project tag preserve-config remove-backups id source include-parents
    parallel-stacks ignore-readers skip-config-validation to skip-plugin-pre-install logtostderr logflow allow-empty-passphrase`),
  "they name what is read": ["import --file", "import --from", "config set-all --json"],
};
