/** Hips, with a knee 40 below and an end 40 below that. Each of `rows` is one frame's values. */
export function bvh({
  hips = "Xposition Yposition Zposition Zrotation Xrotation Yrotation",
  knee = "Zrotation Xrotation Yrotation",
  name = "Knee",
  rows = [
    [0.5, 90, 0, 0, 0, 0, 0, 0, 0],
    [1.5, 90, 2.25, 0, 0, 0, 0, 90, 0],
  ],
  frames = rows.length,
  step = "0.0333",
} = {}) {
  const channels = (names) => `CHANNELS ${names.split(" ").length} ${names}`;
  return `HIERARCHY
ROOT Hips
{
  OFFSET 0 0 0
  ${channels(hips)}
  JOINT ${name}
  {
    OFFSET 0.0 -40.0 0.0
    ${channels(knee)}
    End Site
    {
      OFFSET 0.0 -40.0 0.0
    }
  }
}
MOTION
Frames: ${frames}
Frame Time: ${step}
${rows.map((row) => row.join(" ")).join("\n")}
`;
}
