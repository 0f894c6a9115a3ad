/** What confines agents' discs. A side that is open is infinite. */
export class Bounds {
  static minX: f64 = NaN;
  static minY: f64 = NaN;
  static maxX: f64 = NaN;
  static maxY: f64 = NaN;
}
