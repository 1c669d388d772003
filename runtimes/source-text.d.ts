/** An engine's source file as text. The bundler and Vitest both inline it. */
declare module "*?raw" {
  const text: string;
  export default text;
}
