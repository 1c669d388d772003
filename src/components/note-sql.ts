// For the cells that a note is given if it uses `sql`.

export { following, sqlBlock } from "../../components/notebook/sql.ts";
