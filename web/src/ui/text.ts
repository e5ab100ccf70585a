export const numberText = (number: number): string =>
  number.toLocaleString('en', { maximumFractionDigits: Math.abs(number) < 100 ? 3 : 0 });

export const counted = (count: number, thing: string): string =>
  `${numberText(count)} ${thing}${count === 1 ? '' : 's'}`;

export function sizeText(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 3);
  return power === 0 ? `${bytes} B` : `${(bytes / 1000 ** power).toPrecision(3)} ${'kMG'.charAt(power - 1)}B`;
}

export const lastPart = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

/** "iron-ore" as "Iron ore". */
export const wordsOf = (name: string): string =>
  name.replace(/[-_]/g, ' ').replace(/^./, (first) => first.toUpperCase());

/** Whether a text has all the words of a search, in any case. */
export function matcherFor(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}
