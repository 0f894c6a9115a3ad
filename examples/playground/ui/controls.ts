// Widgets that each read and write one field of an object, and then call `changed`.
import { element, written } from "./dom.ts";

export type Control = HTMLElement;

/** Picks one of `stops`. A change is made on release, since some are costly. */
export function slider<Key extends string>(
  label: string,
  owner: Record<NoInfer<Key>, number>,
  key: Key,
  stops: number[],
  changed?: () => void,
): Control {
  const [max, value] = [stops.length - 1, stops.indexOf(owner[key])].map(String);
  const input = element("input", { type: "range", max, value, ariaLabel: label });
  const output = element("b", {});
  // A finger that starts on a slider moves its knob, even if it goes on to scroll the panel.
  let scrolled = false;
  const show = (): void => {
    if (scrolled) input.valueAsNumber = stops.indexOf(owner[key]);
    output.textContent = input.ariaValueText = written(stops[input.valueAsNumber]);
  };
  show();
  for (const type of ["pointerdown", "keydown", "pointercancel", "input"]) {
    input.addEventListener(type, () => {
      if (type !== "input") scrolled = type === "pointercancel";
      show();
    });
  }
  input.addEventListener("change", () => {
    if (owner[key] === stops[input.valueAsNumber]) return;
    owner[key] = stops[input.valueAsNumber];
    changed?.();
  });
  return element("label", {}, label, output, input);
}

export function toggle<Key extends string>(
  label: string,
  owner: Record<NoInfer<Key>, boolean>,
  key: Key,
  changed?: () => void,
): Control {
  const input = element("input", { type: "checkbox", checked: owner[key] });
  input.addEventListener("change", () => {
    owner[key] = input.checked;
    changed?.();
  });
  return element("label", {}, label, input);
}

export function textField<Key extends string>(
  label: string,
  owner: Record<NoInfer<Key>, string>,
  key: Key,
  placeholder: string,
  changed: () => void,
): Control {
  const input = element("input", { type: "text", value: owner[key], placeholder, spellcheck: false });
  input.addEventListener("change", () => {
    owner[key] = input.value.trim();
    changed();
  });
  return element("label", {}, label, input);
}

/** `options` gives each value's caption. */
export function choice<Key extends string, Value extends string>(
  label: string,
  owner: Record<NoInfer<Key>, Value>,
  key: Key,
  options: Record<Value, string>,
  changed?: () => void,
): Control {
  const buttons = Object.entries<string>(options).map(([value, caption]) => {
    const onclick = (): void => {
      owner[key] = value as Value;
      for (const each of buttons) each.ariaPressed = String(each.value === value);
      changed?.();
    };
    return element("button", { value, onclick, ariaPressed: String(value === owner[key]) }, caption);
  });
  return element("fieldset", { ariaLabel: label }, ...buttons);
}

export const button = (label: string, onclick: () => void): Control => element("button", { onclick }, label);
