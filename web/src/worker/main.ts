import { expose } from 'comlink';
import { useCompiled } from 'urtext';

import * as factorio from './factorio';
import * as game from './game';
import * as preview from './preview';
import * as products from './products';
import * as view from './view';

const work = { useCompiled, factorio, game, preview, products, view };
export type Work = typeof work;

expose(work);
