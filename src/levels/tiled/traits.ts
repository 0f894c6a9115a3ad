// Types and custom properties, and what they say about blocking.
import { describe } from "../../runtime/input/values.ts";
import { type Fields, isRecord } from "../fields.ts";
import { checkLimit, NESTING } from "../limits.ts";

/** What a layer, a tile or a template hands down. */
export interface Traits {
  readonly type: string;
  readonly properties: Record<string, unknown>;
}

export const NO_TRAITS: Traits = { type: "", properties: {} };

const ANY_NUMBER = { least: -Infinity, greatest: Infinity, wording: "a number" };
const BLOCKING_PROPERTY = /^(collides|solid)$/i;

export function oldJson(record: Fields): RangeError {
  return record.refusal("is JSON from before Tiled 1.2; open it in a newer Tiled and save it again");
}

/** JSON gives the members of a class no types, but the items of a list have them wherever it is. */
function plain(where: string, value: unknown, depth: number): unknown {
  checkLimit(where, depth, NESTING);
  if (Array.isArray(value)) {
    return value.map((item) => plain(where, isRecord(item) && "value" in item ? item.value : item, depth + 1));
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, plain(where, member, depth + 1)]));
}

function typedValue(property: Fields, depth: number): unknown {
  checkLimit(property.where, depth, NESTING);
  const [type, value] = [property.text("type", "string"), property.get("value")];
  if (typeof value === "object") return plain(property.where, value, depth);
  if (type === "class") return propertiesOf(property, depth + 1);
  if (type === "list") return property.list("items", "item", []).map((item) => typedValue(item, depth + 1));
  if (type === "bool") return property.flag("value");
  if (type === "int" || type === "float" || type === "object") return property.number("value", undefined, ANY_NUMBER);
  return value ?? "";
}

function propertiesOf(record: Fields, depth: number): Record<string, unknown> {
  if (isRecord(record.get("properties"))) throw oldJson(record);
  const properties = record.list("properties", "property", []);
  return Object.fromEntries(properties.map((property) => [property.text("name", ""), typedValue(property, depth)]));
}

/** A tile's or an object's own. Tiled 1.9 called their type a class, as layers do. */
export function traitsOf(record: Fields, typeKey: "type" | "class" = "type"): Traits {
  return { type: record.text(typeKey, "") || record.text("class", ""), properties: propertiesOf(record, 0) };
}

/** Each of `heirs` stands over those before it. */
export function inherit(...heirs: (Traits | undefined)[]): Traits {
  return heirs.reduce<Traits>((under, over) => {
    return { type: over?.type || under.type, properties: { ...under.properties, ...over?.properties } };
  }, NO_TRAITS);
}

/**
 * Whether the `collides` and `solid` properties say that a thing blocks, if they say; false wins. Text counts, since
 * that is the type of a new property in Tiled, and of all in old maps. Any other value comes back as a doubt.
 */
export function verdictOf({ properties }: Traits): { blocks?: boolean; doubt?: string } {
  let [blocks, doubt]: [boolean?, string?] = [];
  for (const [name, value] of Object.entries(properties)) {
    if (!BLOCKING_PROPERTY.test(name)) continue;
    const word = typeof value === "string" ? value.trim().toLowerCase() : value;
    if (word === false || word === "false") return { blocks: false };
    if (word === true || word === "true") blocks = true;
    else doubt = `has a property ${describe(name)} of ${describe(value)}, which is neither true nor false`;
  }
  return { blocks, doubt };
}
