export const COLOURS = {
  blue: "#4cc9ff",
  orange: "#ff9d4d",
  violet: "#a78bfa",
  danger: "#ff4d6d",
  caution: "#ffd75e",
  safe: "#4ef0a8",
  white: "#ffffff",
  muted: "#8f9cba",
  floor: "#111a2e",
  grid: "#18233d",
  wall: "#5670a8",
  night: "#070a12",
} as const;

/** A `#rrggbb` colour with an opacity from 0 to 1. */
export const faded = (colour: string, opacity: number): string =>
  colour + (256 + Math.round(255 * opacity)).toString(16).slice(1);

/** A bright `#rrggbb` colour, by degrees round the colour wheel. */
export function ofHue(hue: number): string {
  const channel = (offset: number): string => {
    const turn = (offset + hue / 30) % 12;
    return Math.round(168 - 87 * Math.max(-1, Math.min(turn - 3, 9 - turn, 1))).toString(16);
  };
  return `#${channel(0)}${channel(8)}${channel(4)}`;
}
