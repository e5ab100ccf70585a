// A small hall in Doom 3's formats, for those who have no game at hand.
import type { UserFile } from '../worker/game';
import { sampleTextures } from './textures';

type Vector = [number, number, number];
type Plane = [...normal: Vector, distance: number];

function brush(planes: Plane[], material: string): string {
  const sides = planes.map(
    ([x, y, z, distance]) =>
      `( ${x} ${y} ${z} ${-distance} ) ( ( 0.0078125 0 0 ) ( 0 0.0078125 0 ) ) "textures/${material}" 0 0 0`,
  );
  return `{\nbrushDef3\n{\n${sides.join('\n')}\n}\n}`;
}

function box([x0, y0, z0]: Vector, [x1, y1, z1]: Vector, material: string): string {
  return brush(
    [
      [-1, 0, 0, -x0],
      [1, 0, 0, x1],
      [0, -1, 0, -y0],
      [0, 1, 0, y1],
      [0, 0, -1, -z0],
      [0, 0, 1, z1],
    ],
    material,
  );
}

function column(x: number, y: number): string[] {
  const sides = Array.from({ length: 8 }, (_, side): Plane => {
    const [across = 0, along = 0] = [Math.cos, Math.sin].map((wave) => Number(wave((side * Math.PI) / 4).toFixed(6)));
    return [across, along, 0, across * x + along * y + 22];
  });
  return [
    brush([...sides, [0, 0, -1, -16], [0, 0, 1, 272]], 'stone'),
    box([x - 32, y - 32, 0], [x + 32, y + 32, 16], 'stone'),
    box([x - 32, y - 32, 272], [x + 32, y + 32, 288], 'stone'),
  ];
}

const entity = (keys: Record<string, string>, brushes: string[] = []): string =>
  ['{', ...Object.entries(keys).map(([key, value]) => `"${key}" "${value}"`), ...brushes, '}'].join('\n');

const bays = [-384, -128, 128, 384];
const lamps: [Vector, string][] = [
  [[-256, 0, 200], '1 0.85 0.6'],
  [[256, 0, 200], '1 0.85 0.6'],
  [[0, 320, 120], '1 0.45 0.2'],
  [[128, -330, 120], '0.3 0.55 1'],
  [[800, 0, 210], '0.6 0.9 1'],
];

function mapText(): string {
  const brushes = [
    box([-704, -448, -32], [960, 448, 0], 'floor'),
    box([-704, -448, 320], [960, 448, 352], 'wood'),
    box([-736, -448, 0], [-704, 448, 320], 'wall'),
    box([960, -448, 0], [992, 448, 320], 'wall'),
    ...[-1, 1].flatMap((side) => [
      box([-704, side * 464 - 16, 0], [960, side * 464 + 16, 320], 'wall'),
      box([-704, side * 192 - 24, 288], [960, side * 192 + 24, 320], 'stone'),
      ...bays.flatMap((x) => column(x, side * 192)),
    ]),
    ...[0, 1, 2, 3, 4].map((step) => box([512 + 32 * step, -128, 16 * step], [672, 128, 16 * step + 16], 'stone')),
    box([672, -448, 0], [960, 448, 80], 'floor'),
    box([-200, 290, 0], [-136, 354, 64], 'wood'),
    box([-130, 270, 0], [-98, 302, 32], 'wood'),
    box([-150, -130, 0], [-102, -82, 40], 'wood'),
    ...lamps.flatMap(([[x, y, z]]) => [
      box([x - 10, y - 10, z + 20], [x + 10, y + 10, z + 40], 'lamp'),
      box([x - 1, y - 1, z + 40], [x + 1, y + 1, 320], 'lamp_cord'),
    ]),
  ];
  const light = (index: number, keys: Record<string, string>): string =>
    entity({ classname: 'light', name: `light_${index}`, ...keys });
  return [
    'Version 2',
    entity({ classname: 'worldspawn' }, brushes),
    entity({ classname: 'info_player_start', name: 'start', origin: '-620 -40 1', angle: '6' }),
    light(0, {
      origin: '128 0 160',
      light_radius: '1200 700 400',
      texture: 'lights/ambient',
      _color: '0.09 0.09 0.11',
    }),
    ...lamps.map(([origin, _color], index) =>
      light(index + 1, { origin: origin.join(' '), light_radius: '620 620 620', texture: 'lights/lamp', _color }),
    ),
    '',
  ].join('\n');
}

const relief = (name: string): string => `textures/${name}
{
\tbumpmap heightmap(textures/${name}_height.tga, 3)
\tdiffusemap textures/${name}.tga
}
`;

const materials = `${['floor', 'wall', 'stone', 'wood'].map(relief).join('\n')}
textures/lamp
{
\tnoShadows
\t{ map textures/lamp.tga }
}

textures/lamp_cord
{
\tnoShadows
\tdiffusemap textures/wood.tga
}

lights/lamp
{
\tlightFalloffImage lights/falloff.tga
\t{
\t\tmap lights/round.tga
\t\tcolored
\t\tzeroClamp
\t}
}

lights/ambient
{
\tambientLight
\tlightFalloffImage lights/even.tga
\t{
\t\tmap lights/even.tga
\t\tcolored
\t}
}
`;

const definitions = Object.entries({ worldspawn: 'idWorldspawn', light: 'idLight', info_player_start: 'idPlayerStart' })
  .map(([name, spawned]) => `entityDef ${name}\n{\n\t"spawnclass" "${spawned}"\n}\n`)
  .join('\n');

export function sampleFiles(): UserFile[] {
  const texts = { 'maps/hall.map': mapText(), 'materials/hall.mtr': materials, 'def/hall.def': definitions };
  const files = [
    ...Object.entries(texts).map(([name, text]) => [name, new Blob([text])] as const),
    ...sampleTextures(),
  ];
  return files.map(([name, blob]) => ({ name: `sample/${name}`, blob }));
}
