import { follow } from "../reactive.ts";
import { OPTIONAL_PAGES } from "../state/optional-pages.ts";
import type { Store } from "../state/store.ts";

/** Puts `tools` in the top bar, beside the pages, and lists the optional ones that the project has a use for. */
export function joinNavigation(store: Store, tools: HTMLElement): void {
  const nav = document.querySelector(".gb-nav") as HTMLElement;
  const bar = nav.parentElement as HTMLElement;
  // The pages stay in place, since moving them would close a menu that was opened while this loaded.
  bar.querySelector(".gb-tools")?.remove();
  bar.append(tools);
  nav
    .querySelector(".gb-new-note")
    ?.addEventListener("click", () =>
      import("../figure/note-dialog.ts").then(({ offerNewNote }) => offerNewNote(), store.status.fail),
    );
  // In a narrow window the tools take a line of their own, and the panes under the bar make room for it.
  new ResizeObserver(() =>
    requestAnimationFrame(() => document.documentElement.style.setProperty("--gb-bar", `${bar.offsetHeight}px`)),
  ).observe(bar);
  follow(tools, () => {
    const { library, project } = store;
    for (const { path, applies } of OPTIONAL_PAGES.all)
      nav.querySelector(`[data-page="${path}"]`)?.toggleAttribute("hidden", !(library && applies(library, project)));
  });
}
