/** FNV-1a over the bits of results of any shape. */
export class Digest {
  #hash = 0x811c9dc5;
  readonly #bytes = new DataView(new ArrayBuffer(8));

  add(value: unknown): void {
    if (typeof value === "number") {
      // Engines are free to choose the bits of a NaN, and no answer is one.
      if (Number.isNaN(value)) throw new Error("a result holds NaN");
      this.#bytes.setFloat64(0, value);
      for (let k = 0; k < 8; k++) this.#mix(this.#bytes.getUint8(k));
    } else if (ArrayBuffer.isView(value) || Array.isArray(value)) {
      for (const item of value as unknown[]) this.add(item);
    } else if (value !== null && typeof value === "object") {
      for (const key of Object.keys(value).sort()) this.add([key, value[key]]);
    } else {
      for (const letter of String(value)) this.#mix(letter.codePointAt(0));
    }
  }

  toString(): string {
    return (this.#hash >>> 0).toString(16).padStart(8, "0");
  }

  #mix(unit: number): void {
    this.#hash = Math.imul(this.#hash ^ unit, 0x01000193);
  }
}
