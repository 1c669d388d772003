/** A creature table has comments, so it is no JSON to the compiler. */
declare module "*/lizard.json" {
  const bytes: Uint8Array;
  export default bytes;
}
