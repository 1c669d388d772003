/**
 * A place where features add to the clip workflow, which imports none of them. An entry point fills it, by importing
 * one of features/install/. Reading one that was never filled throws, so that no file or setting is passed over.
 */
export class PlugPoint<Plug> {
  private plugs?: readonly Plug[];

  constructor(private readonly name: string) {}

  fill(...plugs: Plug[]): void {
    this.plugs = plugs;
  }

  get all(): readonly Plug[] {
    if (!this.plugs) throw new Error(`No ${this.name} are installed. The entry point must import features/install/.`);
    return this.plugs;
  }
}
