/** The bundler inlines these as bytes. */
declare module "*.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}

declare module "*.png" {
  const bytes: Uint8Array;
  export default bytes;
}
