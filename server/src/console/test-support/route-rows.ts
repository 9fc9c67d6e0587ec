// The console's rows of the table in routes/access.test.ts, which says what they mean.
export const CONSOLE_ROWS = {};
