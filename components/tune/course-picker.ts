import { unchanged } from "../../core/memo.ts";
import { COURSES } from "../../locomotion/course/course.ts";
import { formatCourse } from "../../project/file/course-file.ts";
import { menu, named, type Options } from "../controls/choice.ts";
import { html } from "../dom.ts";
import { download } from "../download.ts";
import type { Store } from "../state/store.ts";

/** Chooses the course: a built-in one, the recorded one, or one from a file. */
export function coursePicker(store: Store): HTMLElement {
  const file = html<HTMLInputElement>`<input type="file" accept=".json,application/json" hidden aria-label="Course file">`;
  file.onchange = async () => {
    for (const each of file.files ?? []) await store.openCourse(each);
    file.value = "";
  };
  const element = html`<span class="gb-coursing">`;
  const same = unchanged();
  store.follow(element, () => {
    const { course, draft } = store;
    if (same(course, draft.ownCourse)) return;
    const own = draft.ownCourse ? [["own", draft.ownCourse.name] as const] : [];
    const chosen = course === draft.ownCourse ? "own" : course.name;
    const options: Options = [...named(COURSES.map(({ name }) => name)), ...own, ["open", "Open a file…"]];
    const list = menu("Course", options, chosen, (value) => {
      if (value !== "open") return store.choose({ course: value });
      list.value = chosen;
      file.click();
    });
    const save = html`<button title="For gaitbench simulate --course FILE" onclick=${() => download("course.json", formatCourse(course), "application/json")}>Download</button>`;
    element.replaceChildren(list, file, chosen === "own" ? save : "");
  });
  return element;
}
