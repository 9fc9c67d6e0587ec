/** scripts/readme.md.hbs, compiled by scripts/prebuild.ts so that no template compiler is loaded. */
export function renderReadme(values: object): string;
