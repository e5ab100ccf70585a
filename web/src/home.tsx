import type { JSX } from 'preact';

import type { Offer } from './files/intake';
import { Picker } from './files/pickers';
import { addressOf } from './route';

const sampleLevel: Offer = async () => (await import('./sample/level')).sampleFiles();

export function Home({ take }: { take: (offer: Offer) => void }): JSX.Element {
  return (
    <div class="sheet home">
      <h1>Open a classic game in your browser</h1>
      <p class="lead">
        Urtext reads the files of Quake 3, Urban Terror, Doom 3, Quake 4 and XNA games as their engines did, and makes
        Factorio&rsquo;s maps without the game. All of it runs on your own device, and nothing is uploaded.
      </p>
      <section class="card target">
        <h2>Drop a .pk3, a .pk4, .xnb files or a whole game folder</h2>
        <p>
          Walk in its levels, turn its models, hear its sounds, see what is broken or missing, and download glTF and
          PNG.
        </p>
        <div class="bar">
          <Picker take={take} label="Choose files" isMain />
          <Picker take={take} label="Choose a folder" isFolder />
        </div>
        <small>A map shows its textures when its game&rsquo;s own archives are open too.</small>
      </section>
      <div class="cards">
        <section class="card">
          <h2>Factorio</h2>
          <p>
            Type a seed or paste a map exchange string. Move the sliders, look around, search for a better seed, and
            share a link.
          </p>
          <a class="button" href={addressOf('factorio')}>
            See a map
          </a>
        </section>
        <section class="card">
          <h2>No files at hand?</h2>
          <p>Try a small hall of our own making, in Doom 3&rsquo;s format, with its lights, shadows and collision.</p>
          <button
            onClick={() => {
              take(sampleLevel);
            }}
          >
            Walk in the sample level
          </button>
        </section>
      </div>
    </div>
  );
}
