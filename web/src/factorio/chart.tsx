import 'leaflet/dist/leaflet.css';

import { circleMarker, control, CRS, type LatLng, type Map as LeafletMap, map as leafletMap } from 'leaflet';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Layer } from 'urtext/factorio';

import { Problem } from '../ui/status';
import { numberText } from '../ui/text';
import type { MapName, Place } from '../worker/factorio';
import type { Runner } from '../workers';
import { Painters, Squares } from './squares';

/** The tile in the middle, and the power of 2 that gives the pixels of a tile. */
export interface Viewpoint {
  x: number;
  y: number;
  zoom: number;
}

interface Props {
  name: MapName | undefined;
  layers: Layer[];
  desk: Runner;
  viewpoint: Viewpoint;
  onMove: (viewpoint: Viewpoint) => void;
}

const farthest = 1_000_000;

const tileAt = ({ lng, lat }: LatLng): [x: number, y: number] => [Math.floor(lng), Math.floor(-lat)];

/** What lies at the pointer, or after a move by keyboard in the middle. Only the latest place is asked for. */
function usePlace(map: LeafletMap | undefined, name: MapName | undefined, desk: Runner): Place | undefined {
  const [place, setPlace] = useState<Place>();
  useEffect(() => {
    if (!map || !name) return;
    let wanted: LatLng | undefined;
    let isAsking = false;
    const ask = async (at: LatLng): Promise<void> => {
      wanted = at;
      if (isAsking) return;
      isAsking = true;
      while (wanted) {
        const [x, y] = tileAt(wanted);
        wanted = undefined;
        setPlace(await desk.run((helper) => helper.factorio.place(name, x, y)).catch(() => undefined));
      }
      isAsking = false;
    };
    const handlers = {
      mousemove: ({ latlng }: { latlng: LatLng }) => void ask(latlng),
      click: ({ latlng }: { latlng: LatLng }) => void ask(latlng),
      keyup: () => map.once('moveend', () => void ask(map.getCenter())),
    };
    map.on(handlers);
    void ask(map.getCenter());
    return () => {
      wanted = undefined;
      map.off(handlers);
    };
  }, [map, name, desk]);
  return place;
}

export function Chart({ name, layers, desk, viewpoint, onMove }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [map, setMap] = useState<LeafletMap>();
  const [isDrawing, setDrawing] = useState(false);
  const [problem, setProblem] = useState('');
  const painters = useMemo(() => new Painters(), []);
  const place = usePlace(map, name, desk);

  useEffect(() => {
    if (!element.current) return;
    const made = leafletMap(element.current, {
      crs: CRS.Simple,
      minZoom: -3,
      maxZoom: 4,
      maxBounds: [
        [-farthest, -farthest],
        [farthest, farthest],
      ],
      attributionControl: false,
      zoomControl: false,
    }).setView([0, 0], 0);
    control.zoom({ position: 'topright' }).addTo(made);
    circleMarker([0, 0], { radius: 4, color: '#fff', weight: 2, fill: false, interactive: false }).addTo(made);
    const resizing = new ResizeObserver(() => made.invalidateSize());
    resizing.observe(element.current);
    setMap(made);
    return () => {
      resizing.disconnect();
      made.remove();
      painters.end();
    };
  }, [painters]);

  const { x, y, zoom } = viewpoint;
  useEffect(() => {
    if (!map) return;
    const current = (): Viewpoint => ({
      x: Math.round(map.getCenter().lng),
      y: Math.round(-map.getCenter().lat),
      zoom: map.getZoom(),
    });
    const now = current();
    if (now.x !== x || now.y !== y || now.zoom !== zoom) map.setView([-y, x], zoom, { animate: false });
    const tell = (): void => {
      onMove(current());
    };
    map.on('moveend', tell);
    return () => void map.off('moveend', tell);
  }, [map, x, y, zoom, onMove]);

  useEffect(() => {
    if (!map || !name) return;
    const squares = new Squares(name, layers, painters).on({
      loading: () => {
        setDrawing(true);
        setProblem('');
      },
      load: () => {
        setDrawing(false);
      },
      tileerror: ({ error }) => {
        setProblem(error.message);
      },
    });
    squares.addTo(map);
    return () => void squares.off('loading load tileerror').remove();
  }, [map, name, layers, painters]);

  return (
    <div class="chart" aria-busy={isDrawing || !name}>
      <div ref={element} role="application" aria-label="The map. The arrows move it, and plus and minus zoom." />
      {isDrawing && <progress aria-label="Drawing the map" />}
      {problem && <Problem>{problem}</Problem>}
      {place && (
        <p class="place" aria-label="Under the pointer">
          <span class="faint">
            {place.x}, {place.y}
          </span>{' '}
          {[
            place.tile,
            ...place.entities.map((entity) =>
              entity.amount ? `${entity.name} ${numberText(entity.amount)}` : entity.name,
            ),
          ].join(' · ')}
        </p>
      )}
    </div>
  );
}
