import { createApp } from "astro/app/entrypoint";
import { rootFrom, toUrl } from "../src/site/addresses.ts";
import type { View } from "../src/site/page.ts";

const app = createApp({ streaming: false });

/** Which page an address has is decided by the caller, so Astro has a single route. */
const request = new Request("http://localhost/");
const routeData = app.match(request);

export async function render(view: View): Promise<string> {
  const root = rootFrom(view.address);
  const locals: App.Locals = { view, href: (address, anchor) => root + toUrl(address) + (anchor ? `#${anchor}` : "") };
  const response = await app.render(request, { locals, routeData });
  if (!response.ok) throw new Error(`the template for ${view.address} failed`);
  return response.text();
}
