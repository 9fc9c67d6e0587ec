// The pages that stand apart from the console's frame: signing in, logging a CLI in, and errors.
import Handlebars from "handlebars";

function page<Data>(title: string, body: string): (data: Data) => string {
  const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${title}</title>`;
  return Handlebars.compile<Data>(`<!doctype html><html lang="en">${head}<main><h1>${title}</h1>${body}</main></html>`);
}

export const signInPage = page<{ next: string; providerLink?: string }>(
  "Sign in",
  `{{#if providerLink}}<p><a href="{{providerLink}}">Sign in with your organization</a></p>{{/if}}
  <form method="post" action="/sign-in">
    <input type="hidden" name="next" value="{{next}}">
    <label>Token <input type="password" name="token" required></label>
    <button>Sign in</button>
  </form>`,
);

export const cliLoginPage = page<{
  actor: string;
  csrf: string;
  cliSessionPort: string;
  cliSessionNonce: string;
  cliSessionDescription?: string;
}>(
  "Log the CLI in",
  `<p>A program on this computer asks for a token to act as {{actor}}. Go on only if you have just run <code>login</code>.</p>
  <form method="post" action="/cli-login">
    <input type="hidden" name="csrf" value="{{csrf}}">
    <input type="hidden" name="cliSessionPort" value="{{cliSessionPort}}">
    <input type="hidden" name="cliSessionNonce" value="{{cliSessionNonce}}">
    <input type="hidden" name="cliSessionDescription" value="{{cliSessionDescription}}">
    <button>Log in</button>
  </form>`,
);

export const errorPage = page<{ status: number; message: string }>(
  "Error {{status}}",
  `<p>{{message}}</p><p><a href="/">Go to the stacks</a></p>`,
);
