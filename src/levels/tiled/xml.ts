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

/** Puts what `child` says into its parent's `data`. Elements that make no difference to walls are passed over. */
function absorb(data: Data, child: XmlElement, convert: (element: XmlElement) => Data): void {
  const { name, attributes } = child;
  const append = (key: string, value: Data): void => {
    if (!Array.isArray(data[key])) data[key] = [];
    (data[key] as Data[]).push(value);
  };
  const parent = (child.parent as XmlElement).name;
  if (parent === "template" || (parent === "tile" && name === "objectgroup")) data[name] = convert(child);
  else if (LAYER_TYPES.has(name)) append("layers", { ...convert(child), type: LAYER_TYPES.get(name) });
  else if (name === "tileset" || name === "tile" || name === "object" || name === "item")
    append(`${name}s`, convert(child));
  else if (name === "properties") for (const property of elementsOf(child, "property")) append(name, convert(property));
  else if (name === "tileoffset" || name === "grid") data[name] = attributes;
  else if (name === "polygon" || name === "polyline") data[name] = pointsOf(child);
  else if (name === "ellipse" || name === "capsule" || name === "point" || name === "text") data[name] = true;
  else if (name === "image") {
    Object.assign(data, {
      image: attributes.source ?? "",
      imagewidth: attributes.width,
      imageheight: attributes.height,
    });
  } else if (name === "data") {
    const { encoding, compression } = attributes;
    Object.assign(data, { encoding, compression, data: cellsOf(child, encoding) });
    for (const chunk of elementsOf(child, "chunk"))
      append("chunks", { ...chunk.attributes, data: cellsOf(chunk, encoding) });
  }
}

function dataOf(where: string, element: XmlElement, depth: number): Data {
  checkLimit(where, depth, NESTING);
  const data: Data = { ...element.attributes };
  const children = elementsOf(element);
  for (const child of children) absorb(data, child, (inner) => dataOf(where, inner, depth + 1));
  // A string of several lines is the element's text.
  if ((element.name === "property" || element.name === "item") && children.length === 0) data.value ??= element.text;
  return data;
}

/** Parses a map, a tileset or a template, in either format. */
export const parseTiled: Parser = (where, text) => {
  if (!text.startsWith("<")) return parseJson(where, text);
  // The parser would copy the whole text once for each carriage return.
  const xml = text.replace(/\r\n?/g, "\n");
  const root = attempt(
    `${where} is cut short, nested too deep or not XML`,
    SAVE_AGAIN,
    () => parseXml(xml).root as XmlElement,
  );
  // The version tells only how old JSON is, and XML of any age reads the same.
  return { layers: [], ...dataOf(where, root, 0), type: root.name, version: undefined };
};
