const FACES = ["north", "east", "south", "west", "up", "down"];

export const cube = (uuid, from, to, more = {}) => ({
  uuid,
  name: uuid,
  from,
  to,
  faces: Object.fromEntries(FACES.map((face) => [face, { uv: [0, 0, 4, 2], texture: 0 }])),
  ...more,
});

export const group = (name, origin, children, more = {}) => ({ uuid: `g-${name}`, name, origin, children, ...more });

export const key = (time, [x, y, z], more = {}) => ({
  channel: "rotation",
  time,
  interpolation: "linear",
  data_points: [{ x, y, z }],
  ...more,
});

/** `keys` are by group name. */
export const animation = (name, keys, more = {}) => ({
  name,
  loop: "once",
  length: 1,
  animators: Object.fromEntries(
    Object.entries(keys).map(([bone, keyframes]) => [`g-${bone}`, { name: bone, keyframes }]),
  ),
  ...more,
});

/** A project of one cube in the group "part", unless `fields` say otherwise. */
export const project = ({ version = "4.10", ...fields } = {}) => ({
  meta: { format_version: version, model_format: "free" },
  resolution: { width: 16, height: 16 },
  elements: [cube("box", [0, 0, 0], [2, 4, 6])],
  outliner: [group("part", [0, 0, 0], ["box"])],
  ...fields,
});

/** A project with a group and a cube for each `[name, from, to]`, pivoted at the middle of its top. */
export const model = (parts, animations = []) =>
  project({
    elements: parts.map(([name, from, to]) => cube(name, from, to)),
    outliner: parts.map(([name, from, to]) =>
      group(name, [(from[0] + to[0]) / 2, to[1], (from[2] + to[2]) / 2], [name]),
    ),
    animations,
  });
