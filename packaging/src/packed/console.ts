/**
 * The engine reads the first line on standard output as the port, so what loading prints goes to standard error.
 * The result puts the console back.
 */
export function holdConsole(): () => void {
  const { log, info, debug, error } = console;
  const isPort = (parts: readonly unknown[]): boolean => parts.length === 1 && /^\d{4,5}$/.test(String(parts[0]));
  const divert = (...parts: unknown[]): void => (isPort(parts) ? log(...parts) : error(...parts));
  Object.assign(console, { log: divert, info: error, debug: error });
  return () => Object.assign(console, { log, info, debug });
}
