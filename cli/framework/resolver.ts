import type { Uses } from "@observablehq/framework/dist/javascript/parse.js";
import {
  getImplicitDependencies,
  getImplicitFileImports,
  getImplicitInputImports,
} from "@observablehq/framework/dist/libraries.js";
import { isPathImport, resolvePath } from "@observablehq/framework/dist/path.js";
import { type Bundles, moduleUrls } from "../site/built-site.ts";
import { pageUrl, relativeUrl } from "../site/page.ts";

/** All that a page may draw on. */
export interface Scope {
  bundles: Bundles;
  /** The addresses of the data loaders' files, whose URLs are known only once a project is open. */
  data: readonly string[];
  /** A note's own files by address, each with its name for messages. */
  files: Record<string, { name: string; url: string; script?: { url: string; source: string } }>;
  /** Names that need no import, each with the cell that declares it. */
  implied?: Record<string, string>;
}

const NO_LIBRARY = "which is not among the libraries that come with Gaitbench.";

/** Turns what one page names into URLs, keeps a list of it, and refuses whatever is out of scope. */
export class Resolver {
  readonly used = new Set<string>();
  readonly attached = new Set<string>();
  readonly scripts = new Set<string>();
  readonly preloads = new Set<string>();

  constructor(readonly scope: Scope) {}

  /** Framework's resolvers, for the page or script that has the address `from` and is served at `url`. */
  from(from: string, url = from): Record<`resolve${"File" | "Import" | "Script" | "Link"}`, (name: string) => string> {
    const isRemote = (name: string): boolean => /^(https?:|data:|#)/.test(name);
    const resolveImport = (name: string): string =>
      isRemote(name) ? name : relativeUrl(url, this.module(from, name)[0]);
    return {
      resolveImport,
      resolveScript: (name) => resolveImport(/^\w+:/.test(name) ? name : resolvePath(from, name)),
      resolveFile: (name) => {
        const address = this.file(from, name);
        return relativeUrl(url, this.scope.files[address]?.url ?? address);
      },
      resolveLink: (href) => {
        const [, path, rest] = /^([^?#]*)(.*)$/s.exec(href) as string[];
        const address = resolvePath(from, path);
        return /^(\w+:|#|\/\/)/.test(href) || address[0] !== "/" ? href : relativeUrl(url, pageUrl(address)) + rest;
      },
    };
  }

  /** Gives the files' addresses. */
  attach(from: string, files: Uses["files"]): string[] {
    const addresses = files.map(({ name }) => this.file(from, name));
    for (const address of addresses) this.attached.add(address);
    // Framework guesses the method from the extension, and a zip can be read as bytes.
    this.require(getImplicitFileImports(files.map(({ method }) => method).filter((method) => method !== "zip")));
    return addresses;
  }

  preload(from: string, specifier: string): void {
    if (!/^(https?|data):/.test(specifier)) for (const url of this.module(from, specifier)) this.preloads.add(url);
  }

  /** The libraries behind names such as `Plot`, which a cell uses without importing them. */
  provide(names: readonly string[]): void {
    this.require([...getImplicitInputImports(names), ...(names.includes("React") ? ["npm:react"] : [])]);
  }

  private require(specifiers: Iterable<string>): void {
    for (const specifier of [...getImplicitDependencies(specifiers), ...specifiers]) {
      if (!Object.hasOwn(this.scope.bundles.modules, specifier))
        throw new Error(`It needs ${/^\w+:((?:@[^/]+\/)?[^/]+)/.exec(specifier)?.[1]}, ${NO_LIBRARY}`);
      this.preload("/", specifier);
    }
  }

  /** Its URL, and then those of what it is known to import. */
  private module(from: string, specifier: string): string[] {
    const { bundles, files } = this.scope;
    const address = isPathImport(specifier) ? resolvePath(from, specifier) : specifier;
    if (Object.hasOwn(bundles.modules, address)) return moduleUrls(bundles, address);
    if (!isPathImport(specifier)) throw new Error(`It imports "${specifier}", ${NO_LIBRARY}`);
    if (!files[address]) throw missing(specifier);
    this.scripts.add(address);
    return [files[address].script?.url ?? address];
  }

  private file(from: string, name: string): string {
    const address = resolvePath(from, name);
    if (this.scope.files[address]) this.used.add(address);
    else if (!this.scope.data.includes(address)) throw missing(name);
    return address;
  }
}

const missing = (name: string): Error =>
  new Error(`It uses "${name.replace(/^\.\//, "")}", which is not among the files of notes/.`);
