/// <reference types="astro/client" />

declare namespace App {
  interface Locals {
    view: import("../src/site/page.ts").View;
    /** The relative link from this page to an address. */
    href: (address: string, anchor?: string) => string;
  }
}
