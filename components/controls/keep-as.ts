import { html, setText } from "../dom.ts";

/** Anything but blanks, and the one key that JavaScript objects cannot hold. */
const NAME = /(?!\s*__proto__\s*$).*\S.*/;

export interface Keeping {
  /** What is kept, with a capital: "Preset". */
  noun: string;
  /** How it is spoken of: "these values". */
  these: string;
  taken(name: string): boolean;
  keep(name: string): void;
}

/** A row with `list` and a "Keep as…" button, and the form that takes its place to ask for a name. */
export function keepAs(list: HTMLElement, { noun, these, taken, keep }: Keeping): HTMLElement[] {
  const name = html<HTMLInputElement>`<input type="text" class="gb-grow" aria-label=${`${noun} name`} placeholder=${`Name ${these}`} required maxlength="60" pattern=${NAME.source}>`;
  const naming = (shown: boolean): void => {
    [form.hidden, row.hidden] = [!shown, shown];
    (shown ? name : button).focus();
  };
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    keep(name.value.trim());
    naming(false);
  };
  const onkeydown = ({ key }: KeyboardEvent): void => {
    if (key === "Escape") naming(false);
  };
  const submit = html`<button class="gb-primary">Keep</button>`;
  name.oninput = () => setText(submit, taken(name.value.trim()) ? "Replace" : "Keep");
  const start = (): void => {
    [name.value, submit.textContent] = ["", "Keep"];
    naming(true);
  };
  const button = html`<button title=${`Keep ${these} as a named ${noun.toLowerCase()}`} onclick=${start}>Keep as…</button>`;
  const row = html`<div class="gb-row">${list}${button}</div>`;
  const form = html`<form class="gb-row" hidden onsubmit=${onsubmit} onkeydown=${onkeydown}>
    ${name}${submit}<button type="button" aria-label="Cancel" onclick=${() => naming(false)}>✕</button></form>`;
  return [row, form];
}
