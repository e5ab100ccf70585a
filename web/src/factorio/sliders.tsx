import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Slider } from 'urtext/factorio';

import { wordsOf } from '../ui/text';

/** A factor moves by these steps, which a string's 32 bits hold only nearly. */
const factors = [1 / 6, 1 / 4, 1 / 3, 1 / 2, 3 / 4, 1, 4 / 3, 3 / 2, 2, 3, 4, 6];

function stepsOf({ least, most }: Slider): number[] {
  const count = 20;
  if (least > 0) return factors;
  return Array.from({ length: count + 1 }, (_, step) => Number((least + ((most - least) * step) / count).toFixed(2)));
}

function Row({ slider, onChange }: { slider: Slider; onChange: (key: string, value: number) => void }): JSX.Element {
  const steps = stepsOf(slider);
  const [dragged, setDragged] = useState<{ from: number; to: number }>();
  const value = dragged?.from === slider.value ? dragged.to : slider.value;
  const distances = steps.map((step) => Math.abs(step - value));
  const text = slider.least > 0 ? `${Math.round(100 * value)}%` : value.toFixed(2);
  const stepAt = (input: HTMLInputElement): number => steps[input.valueAsNumber] ?? value;
  return (
    <label class="slider">
      <span>{slider.name}</span>
      <input
        type="range"
        aria-label={`${wordsOf(slider.control)} ${slider.name}`}
        aria-valuetext={text}
        max={steps.length - 1}
        value={distances.indexOf(Math.min(...distances))}
        onInput={({ currentTarget }) => {
          setDragged({ from: slider.value, to: stepAt(currentTarget) });
        }}
        onChange={({ currentTarget }) => {
          onChange(slider.key, stepAt(currentTarget));
        }}
        onBlur={() => {
          setDragged(undefined);
        }}
      />
      <output>{text}</output>
    </label>
  );
}

export function Sliders({
  sliders,
  onChange,
}: {
  sliders: Slider[];
  onChange: (key: string, value: number) => void;
}): JSX.Element {
  return (
    <>
      {[...new Set(sliders.map(({ control }) => control))].map((control) => (
        <fieldset key={control}>
          <legend>{wordsOf(control)}</legend>
          {sliders
            .filter((slider) => slider.control === control)
            .map((slider) => (
              <Row key={slider.key} slider={slider} onChange={onChange} />
            ))}
        </fieldset>
      ))}
    </>
  );
}
