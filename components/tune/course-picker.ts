import { spoken } from "../../core/format.ts";
import { COURSES } from "../../locomotion/course/course.ts";
import { courseNames, formatCourse } from "../../project/file/course-file.ts";
import { menu, named, type Options } from "../controls/choice.ts";
import { html } from "../dom.ts";
import { download } from "../download.ts";
import { follow, steady } from "../reactive.ts";
import { chooseCourse, openCourse } from "../state/courses.ts";
import type { Store } from "../state/store.ts";

/** No course has a name that is empty. */
const OPEN = "";

/** Chooses the course: a built-in one, one of the project's, or one from a file, which joins those. */
export function coursePicker(store: Store): HTMLElement {
  const file = html<HTMLInputElement>`<input type="file" accept=".json,application/json" hidden aria-label="Course file">`;
  file.onchange = async () => {
    for (const each of file.files ?? []) await openCourse(store, each);
    file.value = "";
  };
  const element = html`<span class="gb-coursing">`;
  const own = steady(() => courseNames(store.project));
  follow(element, () => {
    const { course } = store;
    const options: Options = [
      ...COURSES.map(({ name }) => [name, spoken(name)] as const),
      ...named(own.value),
      [OPEN, "Open a file…"],
    ];
    const list = menu("Course", options, course.name, (name) => {
      if (name !== OPEN) return chooseCourse(store, name);
      list.value = course.name;
      file.click();
    });
    const save = html`<button title="As a file, for another project" onclick=${() => download("course.json", formatCourse(course), "application/json")}>Download</button>`;
    const remove = html`<button aria-label="Remove course" title="Remove this course from the project" onclick=${() => store.edit(["courses", course.name], undefined)}>✕</button>`;
    element.replaceChildren(list, file, ...(COURSES.includes(course) ? [] : [save, remove]));
  });
  return element;
}
