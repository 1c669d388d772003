// For the cells that a note is given under `open`.

export { noteTools } from "../../components/note-editor/note-tools.ts";
