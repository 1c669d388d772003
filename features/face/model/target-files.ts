/** Whether a file, by its path in the project, holds sculpted copies of the character's meshes. */
export const isTargetFile = (file: string): boolean => /(^|\/)wardrobe\/face\//i.test(file);
