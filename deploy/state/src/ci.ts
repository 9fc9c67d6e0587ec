import type { Env } from "@purlin/support";

/** Most services set the first. The rest are for Azure Pipelines, Jenkins, TeamCity, CodeBuild, Cloud Build and Bamboo. */
const CI_VARIABLES = [
  "CI",
  "GITHUB_ACTIONS",
  "GITLAB_CI",
  "TF_BUILD",
  "JENKINS_URL",
  "TEAMCITY_VERSION",
  "CODEBUILD_BUILD_ID",
  "BUILDER_OUTPUT",
  "bamboo_planKey",
];

/** The variable that shows this to be a CI job, whose machine may not outlast it. `CI=false` says that it is none. */
export function ciVariable(env: Env): string | undefined {
  if (/^(0|false)$/i.test(env.CI ?? "")) return undefined;
  return CI_VARIABLES.find((name) => env[name]);
}
