// The sample level's images, made from formulas.
type Colour = readonly [red: number, green: number, blue: number];

/** `paint` takes a place from 0 to 1, and gives parts from 0 to 255. */
function tga(side: number, paint: (x: number, y: number) => Colour): Blob {
  const header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, side & 255, side >> 8, side & 255, side >> 8, 24, 0];
  const pixels = new Uint8ClampedArray(3 * side * side);
  for (let i = 0; i < side * side; ++i) {
    const [red, green, blue] = paint(((i % side) + 0.5) / side, (Math.floor(i / side) + 0.5) / side);
    pixels.set([blue, green, red], 3 * i);
  }
  return new Blob([Uint8Array.from(header), pixels]);
}

/** From 0 to 1, and the same for the same whole numbers. */
function chance(x: number, y: number): number {
  const mixed = Math.imul(Math.imul(x + 1, 73856093) ^ Math.imul(y + 1, 19349663), 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) / 2 ** 24;
}

const grey = (level: number): Colour => [255 * level, 255 * level, 255 * level];

/** The colours and the heights of blocks in rows, each row shifted by that part of a block. */
function blocks(name: string, across: number, rows: number, shift: number, colour: Colour): [string, Blob][] {
  const side = 128;
  const blockAt = (x: number, y: number): { height: number; shade: number } => {
    const row = Math.floor(y * rows);
    const along = x * across + (row % 2) * shift;
    const toEdge = Math.min(
      (0.5 - Math.abs((along % 1) - 0.5)) / across,
      (0.5 - Math.abs(((y * rows) % 1) - 0.5)) / rows,
    );
    const grain = chance(Math.floor(x * side), Math.floor(y * side));
    const height = Math.min(toEdge * 50, 1);
    return {
      height: 0.9 * height + 0.06 * grain,
      shade: (0.55 + 0.45 * height) * (0.76 + 0.18 * chance(Math.floor(along) % across, row) + 0.06 * grain),
    };
  };
  const coloured = (x: number, y: number): Colour => {
    const { shade } = blockAt(x, y);
    return [colour[0] * shade, colour[1] * shade, colour[2] * shade];
  };
  return [
    [`textures/${name}.tga`, tga(side, coloured)],
    [`textures/${name}_height.tga`, tga(side, (x, y) => grey(blockAt(x, y).height))],
  ];
}

const fading = (distance: number): Colour => grey(Math.max(1 - distance, 0) ** 1.3);

export const sampleTextures = (): [string, Blob][] => [
  ...blocks('floor', 2, 2, 0, [176, 180, 186]),
  ...blocks('wall', 3, 6, 0.5, [214, 176, 140]),
  ...blocks('stone', 1, 3, 0, [226, 222, 210]),
  ...blocks('wood', 8, 1, 0, [176, 120, 72]),
  ['textures/lamp.tga', tga(4, () => [255, 240, 205])],
  ['lights/round.tga', tga(64, (x, y) => fading(2.1 * Math.hypot(x - 0.5, y - 0.5)))],
  ['lights/falloff.tga', tga(64, (x) => fading(2.1 * Math.abs(x - 0.5)))],
  ['lights/even.tga', tga(4, () => grey(1))],
];
