export interface Settings {
  /**
   * The address of the service.
   * @env NOTES_URL
   */
  url: string;
  /**
   * The service's access token.
   * @secret
   */
  token: string;
}

export class Api {
  constructor(readonly settings: Settings) {}

  /** Undefined when the service has no such thing. */
  async request<Answer>(method: string, path: string, body?: object): Promise<Answer | undefined> {
    const { url, token } = this.settings;
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(url + path, { method, headers, body: body && JSON.stringify(body) });
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`${method} ${path} failed with ${response.status}: ${await response.text()}`);
    return (await response.json()) as Answer;
  }
}
