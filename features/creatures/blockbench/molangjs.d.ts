declare module "molangjs/dist/molang.esm.js" {
  export default class Molang {
    global_variables: Record<string, number | ((...values: number[]) => number)>;
    variableHandler: ((name: string) => number | undefined) | null;
    parse(expression: string): number;
  }
}
