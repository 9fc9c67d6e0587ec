export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function toSeconds(milliseconds: number): number {
  return Math.floor(milliseconds / SECOND);
}

export function toRfc3339(milliseconds: number): string {
  return new Date(milliseconds).toISOString();
}

export function optionalTime(milliseconds: number | null): string | undefined {
  return milliseconds === null ? undefined : toRfc3339(milliseconds);
}
