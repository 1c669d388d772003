export function hasExtension(name: string, extensions: readonly string[]): boolean {
  const base = name.slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1).toLowerCase();
  // macOS writes a "._walk.fbx" of metadata beside each file that it copies to another kind of disk.
  return !base.startsWith("._") && extensions.some((extension) => base.endsWith(`.${extension}`));
}

/** Whether a model might refer to a file of this name, as its data or a texture. */
export const isSidecarFile = (name: string): boolean =>
  /\.(bin|png|jpe?g|webp|avif|ktx2|tga|bmp|gif|tiff?|dds)$/i.test(name);

export const stemOf = (file: string): string => file.replace(/^.*\//, "").replace(/\.[^.]*$/, "");
