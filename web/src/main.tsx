import './style.css';

import { options, render } from 'preact';

import { App } from './app';

// By default effects wait for a frame, and a drop, key or click that came before it would find no listener.
options.requestAnimationFrame = queueMicrotask;

render(<App />, document.getElementById('page') ?? document.body);
