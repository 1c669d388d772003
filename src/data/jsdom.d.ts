// jsdom ships no types, and this is all that we use of it.

declare module "jsdom" {
  export class JSDOM {
    window: { document: Document };
  }
}
