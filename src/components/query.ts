export { framesHint } from "../../components/clips/library-hints.ts";
export { openDatabase } from "../../components/sql/database.ts";
export { queryWorkbench } from "../../components/sql/workbench.ts";
export { arrowTables } from "../../components/state/arrow-tables.ts";
