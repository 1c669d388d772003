import type { Store } from "../../components/state/store.ts";
import { tabbedView } from "../../features/character/character-view.ts";
import { faceTab } from "../../features/face/view/face-tab.ts";
import { looksTab } from "../../features/looks/view/looks-tab.ts";
import { hitsTab } from "../../features/ragdoll/view/hits-tab.ts";
import { catalogueOf } from "../../features/wardrobe/fitting/catalogue.ts";
import { wardrobeTab } from "../../features/wardrobe/view/wardrobe-tab.ts";

export const characterView = (store: Store): HTMLElement =>
  tabbedView(store, {
    Wardrobe: wardrobeTab,
    Face: (room) => faceTab(room, (body) => catalogueOf(body).problems),
    Looks: looksTab,
    Hits: hitsTab,
  });
