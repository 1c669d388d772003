import { Box3, Group, Spherical, Vector3 } from "three";
import { playheadKeys } from "../../../../components/controls/transport.ts";
import { Model, release } from "../../../../components/stage/model.ts";
import { Stage } from "../../../../components/stage/stage.ts";
import type { Playhead } from "../../../../components/state/playhead.ts";
import type { Store } from "../../../../components/state/store.ts";
import { FLAT } from "../../../../locomotion/motor/world.ts";
import { clamp, lerp, ramp, smooth, sum } from "../../../../math/numbers.ts";
import { DEGREES } from "../../../../math/vector.ts";
import type { Subject } from "../../../../project/library/subject.ts";
import { type EncounterTuning, TICKS } from "../../model/parameters/parameters.ts";
import type { Replay } from "../../model/study/replay.ts";
import { Actor } from "./actor.ts";
import { cutAway } from "./cut-away.ts";
import { SearchView } from "./search-view.ts";
import { FILLING, PRELUDE, SCORING, spansOf } from "./timeline.ts";
import { type Footing, footingAt, trackOf } from "./track.ts";

/** `follow` starts on the whole search and then goes with the player. */
export type Shot = "follow" | "search" | "site";

/** Underground, nothing keeps the camera up. */
const NO_FLOOR = { ...FLAT, groundHeight: () => -Infinity };
/** Degrees from overhead; metres from the player or the site in a close shot; seconds that moving in takes. */
const [PITCH, CLOSE, MOVE_IN] = [42, 11, 1.5];

interface Take {
  replay: Replay;
  tuning: EncounterTuning;
  search: SearchView;
  set: Group;
  player: Footing[];
  creature: Footing[];
  /** Round all that the search saw. */
  whole: Box3;
}

/** One placement in its cave, with the character and a creature acting it out. */
export class ReplayStage {
  readonly stage: Stage;
  shot: Shot = "follow";
  take?: Take;
  private player?: Actor;
  private creature?: Actor;
  /** How much nearer or further the user has moved the camera, and the distance that it was last given. */
  private zoom = 1;
  private radius = 0;

  constructor(
    store: Store,
    private readonly playhead: Playhead,
  ) {
    this.stage = new Stage(store, "A cut-away view of the cave, replaying one placement", (seconds) =>
      this.tick(seconds),
    );
    this.stage.camera.follows = false;
    playheadKeys(this.stage.element, playhead);
  }

  play(replay: Replay, tuning: EncounterTuning, player: Subject | undefined, creature: Subject): void {
    const { stage, playhead } = this;
    const { frames, site, cells } = replay;
    if (this.take) release(this.take.set);
    const [start, search] = [frames[0].player, new SearchView(replay, tuning["director.wakeRange"])];
    const towards = Math.atan2(site.x - start.x, site.z - start.z);
    const met = frames.find((frame) => frame.creature.state === "emerging")?.player ?? start;
    const [walk, flight] = [frames.map((frame) => frame.player), frames.map((frame) => frame.creature)];
    this.take = {
      replay,
      tuning,
      search,
      set: new Group().add(cutAway(replay), search),
      player: trackOf(walk, towards),
      creature: trackOf(flight, Math.atan2(met.x - site.x, met.z - site.z)),
      whole: new Box3().setFromPoints([site, start, ...cells].map(({ x, y, z }) => new Vector3(x, y, z))),
    };
    stage.scene.add(this.take.set);

    if (player) stage.setBody(player.character.body);
    this.player = player && stage.model && new Actor(stage.model, player, tuning["explorer.walkSpeed"]);
    this.creature?.model.release();
    this.creature = new Actor(new Model(creature.character.body), creature, tuning["director.fleeSpeed"]);
    stage.scene.add(this.creature.model);
    void this.creature.model.ready.then(() => stage.redraw());
    stage.setHorizon(1e5);
    // From the side, the player walks across the picture towards the site.
    stage.camera.vantage = { target: new Vector3(), orbit: new Spherical(CLOSE, PITCH / DEGREES, towards - 1.9) };
    [this.zoom, this.radius] = [1, CLOSE];
    playhead.reset(sum(spansOf(replay).map(({ duration_s }) => duration_s)), 1 / TICKS);
    // Where the user has asked for no motion it starts paused, and should show the whole search.
    if (!playhead.playing) playhead.seek(SCORING);
    stage.redraw();
  }

  private tick(seconds: number): string {
    const { playhead, take, player, creature } = this;
    if (!take || !creature || !this.stage.element.offsetParent) return "";
    playhead.advance(seconds);
    const { time } = playhead;
    const { replay, search, tuning } = take;
    const tick = (time - PRELUDE) * TICKS;
    const frame = replay.frames[clamp(Math.floor(tick), 0, replay.frames.length - 1)];
    const still = tick < 0 || tick > replay.frames.length ? { speed: 0 } : {};
    const [walker, lurker] = [take.player, take.creature].map((track) => ({ ...footingAt(track, tick), ...still }));
    const withFill = this.shot === "search" || time < PRELUDE;
    search.show(ramp(time, 0, FILLING), ramp(time, FILLING, SCORING), withFill);
    player?.show(walker, time);
    if (player) player.model.visible = frame.player.place === "cave";

    const { state, ticks } = frame.creature;
    const through = smooth(ramp(ticks + (tick % 1), 0, tuning["director.emergeTime"] * TICKS));
    const out = { dormant: 0, dead: 0, emerging: through, fleeing: 1, burrowing: 1 - through }[state];
    creature.show(lurker, time);
    creature.model.visible = out > 0;
    creature.model.position.y -= 1.2 * creature.height * (1 - out);
    creature.model.rotation.x = (state === "burrowing" ? 0.7 : -0.7) * (1 - out);

    this.film(take, walker.at, lurker.at, time);
    return [time, this.shot].join();
  }

  /** Sets what the camera looks at and from how far. The angle and the zoom are the user's. */
  private film({ whole }: Take, player: Vector3, creature: Vector3, time: number): void {
    const { camera } = this.stage;
    const near = 1 - smooth(ramp(player.distanceTo(creature), 6, 14));
    const close = this.shot === "site" ? creature.clone() : player.clone().lerp(creature, near / 2);
    const fraction = { follow: smooth(ramp(time, PRELUDE - 0.3, PRELUDE + MOVE_IN)), search: 0, site: 1 }[this.shot];
    const wide = Math.max(2 * CLOSE, 1.45 * whole.getSize(new Vector3()).length());
    const { orbit } = camera.vantage;
    this.zoom = clamp((this.zoom * orbit.radius) / this.radius, 0.15, 4);
    orbit.radius = this.radius =
      this.zoom * lerp(wide, lerp(1.5, 1, this.shot === "site" ? 1 : near) * CLOSE, fraction);
    camera.vantage = { target: whole.getCenter(new Vector3()).lerp(close.setY(close.y + 0.5), fraction), orbit };
    camera.track(0, 0, 0, 0, 0, NO_FLOOR);
  }
}
