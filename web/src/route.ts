// The address holds what is shown, after its "#", which a browser never sends.
import { useEffect, useState } from 'preact/hooks';

export interface Route {
  screen: string;
  query: URLSearchParams;
}

type Query = Record<string, string | number | undefined>;

function current(): Route {
  const [screen = '', ...rest] = location.hash.replace(/^#\/?/, '').split('?');
  return { screen, query: new URLSearchParams(rest.join('?')) };
}

export function addressOf(screen: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  const text = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return `#/${screen}${text && '?' + text.replaceAll('%2F', '/').replaceAll('%3A', ':')}`;
}

/** With `replace`, the browser's history gains no step. */
export function go(address: string, replace = false): void {
  if (replace) location.replace(address);
  else location.hash = address;
}

export function useRoute(): Route {
  const [route, setRoute] = useState(current);
  useEffect(() => {
    const update = (): void => {
      setRoute(current());
    };
    addEventListener('hashchange', update);
    return () => {
      removeEventListener('hashchange', update);
    };
  }, []);
  return route;
}

/** A name from a game may have lone surrogates, which an address cannot hold. */
export const toAddressText = (name: string): string =>
  name.replace(/[\udc80-\udcff%]/gu, (odd) => '%' + (odd.charCodeAt(0) & 255).toString(16));

export const fromAddressText = (text: string): string =>
  text.replace(/%(25|[89a-f][0-9a-f])/g, (_, hex: string) =>
    hex === '25' ? '%' : String.fromCharCode(0xdc00 + parseInt(hex, 16)),
  );
