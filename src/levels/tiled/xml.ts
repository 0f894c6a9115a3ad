// Tiled's XML, put in the shape of its JSON so that one reader serves both. Numbers stay text, for `Fields` to read.
import { parseXml, type XmlElement } from "@rgrove/parse-xml";
import { attempt, type Parser, parseJson, SAVE_AGAIN } from "../files.ts";
import { checkLimit, NESTING } from "../limits.ts";

type Data = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

/** JSON has these in lists, under their plurals. */
const LISTED = ["tileset", "tile", "object", "item"];

function elementsOf({ children }: XmlElement, name?: string): XmlElement[] {
  return (children as XmlElement[]).filter((node) => node.type === "element" && (!name || node.name === name));
}

/** The cells of a `<data>` or a `<chunk>`. With no encoding, each is an element. */
function cellsOf(element: XmlElement, encoding: unknown): unknown {
  return encoding ? element.text : elementsOf(element, "tile").map(({ attributes }) => attributes.gid ?? 0);
}

function pointsOf({ attributes }: XmlElement): Data[] {
  return (attributes.points?.match(/\S+/g) ?? []).map((pair) => {
    const [x, ...y] = pair.split(",");
    return { x, y: y.join(",") };
  });
}

function append(data: Data, key: string, value: Data): void {
  if (!Array.isArray(data[key])) data[key] = [];
  (data[key] as Data[]).push(value);
}

/** The fields that JSON has in place of an element with no record of its own. Others make no difference to walls. */
function fieldsFor(element: XmlElement): Data | undefined {
  const { name, attributes } = element;
  switch (name) {
    case "tileoffset":
    case "grid":
      return { [name]: attributes };
    case "polygon":
    case "polyline":
      return { [name]: pointsOf(element) };
    case "ellipse":
    case "capsule":
    case "point":
    case "text":
      return { [name]: true };
    case "image":
      return { image: attributes.source ?? "", imagewidth: attributes.width, imageheight: attributes.height };
    case "data": {
      const { encoding, compression } = attributes;
      const chunks = elementsOf(element, "chunk").map((chunk) => ({
        ...chunk.attributes,
        data: cellsOf(chunk, encoding),
      }));
      return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: cellsOf(element, encoding) }) };
    }
  }
}

function dataOf(where: string, element: XmlElement, depth: number): Data {
  checkLimit(where, depth, NESTING);
  const data: Data = { ...element.attributes };
  const children = elementsOf(element);
  const inner = (child: XmlElement): Data => dataOf(where, child, depth + 1);
  for (const child of children) {
    const { name } = child;
    if (element.name === "template" || (element.name === "tile" && name === "objectgroup")) data[name] = inner(child);
    else if (LAYER_TYPES.has(name)) append(data, "layers", { ...inner(child), type: LAYER_TYPES.get(name) });
    else if (LISTED.includes(name)) append(data, `${name}s`, inner(child));
    else if (name === "properties") for (const one of elementsOf(child, "property")) append(data, name, inner(one));
    else Object.assign(data, fieldsFor(child));
  }
  // A string of several lines is the element's text.
  if ((element.name === "property" || element.name === "item") && children.length === 0) data.value ??= element.text;
  return data;
}

/** Parses a map, a tileset or a template, in either format. */
export const parseTiled: Parser = (where, text) => {
  if (!text.startsWith("<")) return parseJson(where, text);
  // The parser would copy the whole text once for each carriage return.
  const parse = (): XmlElement => parseXml(text.replace(/\r\n?/g, "\n")).root as XmlElement;
  const root = attempt(`${where} is cut short, nested too deep or not XML`, SAVE_AGAIN, parse);
  // The version tells only how old JSON is, and XML of any age reads the same.
  return { layers: [], ...dataOf(where, root, 0), type: root.name, version: undefined };
};
