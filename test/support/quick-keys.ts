/** `node:crypto` with one round in place of a million, for tests that derive keys by the hundred. */
export function withQuickKeys(crypto) {
  return { ...crypto, pbkdf2: (passphrase, salt, _rounds, ...rest) => crypto.pbkdf2(passphrase, salt, 1, ...rest) };
}
