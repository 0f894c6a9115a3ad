import type { Facts } from "../scene.ts";

export const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const written = (value: string | number): string => value.toLocaleString("en-US");

export const share = (part: number, whole: number): string => `${written(part)} of ${written(whole)}`;

export function showFacts(list: HTMLElement, facts: Facts): void {
  const terms = facts.flatMap(([label, value]) => [element("dt", {}, label), element("dd", {}, written(value))]);
  list.replaceChildren(...terms);
}

/** Shows a notice, lets it be painted, and then runs a job that holds the page up. */
export function whileBusy(job: () => void): void {
  byId("busy").hidden = false;
  const run = (): void => {
    job();
    byId("busy").hidden = true;
  };
  requestAnimationFrame(() => setTimeout(run));
}
