import { defineConfig } from "astro/config";
import { keepLicenses } from "./scripts/keep-licenses.ts";
import { packagedSite } from "./site/adapter.ts";

// The site is built once, with no notes in it. `wellworn site` gives the built renderer each page's data.
export default defineConfig({
  srcDir: "site",
  outDir: "dist/site",
  cacheDir: ".astro/cache",
  output: "server",
  adapter: packagedSite(),
  session: false,
  image: { service: { entrypoint: "astro/assets/services/noop" } },
  vite: {
    cacheDir: ".astro/vite",
    plugins: [keepLicenses()],
    // The installed package has no node_modules.
    ssr: { noExternal: true },
  },
});
