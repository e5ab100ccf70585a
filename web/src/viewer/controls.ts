// Gathers keys, drags and the wheel between two frames.
import type { Steering } from 'urtext/browser';

const movingKeys = /^(Key[WASDQE]|Arrow\w+|Space|Shift\w+)$/;

export class Controls {
  /** By KeyboardEvent.code, so that they lie in the same place on every keyboard. */
  readonly held = new Set<string>();
  /** A key that goes down and up within one frame still counts for that frame. */
  readonly #tapped = new Set<string>();
  readonly #pointers = new Map<number, { x: number; y: number }>();
  #moved = { draggedRight: 0, draggedDown: 0, wheel: 0 };

  attach(surface: HTMLElement, takesWheel: boolean, signal: AbortSignal): void {
    const listen = <Kind extends keyof HTMLElementEventMap>(
      kind: Kind,
      act: (event: HTMLElementEventMap[Kind]) => void,
    ): void => {
      surface.addEventListener(kind, act, { signal, passive: false });
    };
    listen('keydown', (event) => {
      if (!movingKeys.test(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      this.press(event.code);
    });
    listen('keyup', (event) => this.held.delete(event.code));
    listen('blur', () => {
      this.held.clear();
    });
    listen('pointerdown', (event) => {
      surface.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    });
    listen('lostpointercapture', (event) => this.#pointers.delete(event.pointerId));
    listen('pointermove', (event) => {
      this.#drag(event);
    });
    listen('wheel', (event) => {
      if (!takesWheel) return;
      event.preventDefault();
      this.#moved.wheel -= event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3);
    });
  }

  press(code: string): void {
    this.held.add(code);
    this.#tapped.add(code);
  }

  get isIdle(): boolean {
    return this.held.size + this.#tapped.size === 0 && Object.values(this.#moved).every((amount) => amount === 0);
  }

  take(seconds: number): Steering {
    const has = (code: string): boolean => this.held.has(code) || this.#tapped.has(code);
    const axis = (more: string, less: string): number => Number(has(more)) - Number(has(less));
    const steering = {
      ...this.#moved,
      seconds,
      forward: axis('KeyW', 'KeyS'),
      right: axis('KeyD', 'KeyA'),
      up: axis('KeyE', 'KeyQ'),
      turnsLeft: axis('ArrowLeft', 'ArrowRight'),
      turnsUp: axis('ArrowUp', 'ArrowDown'),
      jumps: has('Space'),
      hurries: has('ShiftLeft') || has('ShiftRight'),
    };
    this.#tapped.clear();
    this.#moved = { draggedRight: 0, draggedDown: 0, wheel: 0 };
    return steering;
  }

  /** Two fingers that part act as the wheel. */
  #drag({ pointerId, clientX: x, clientY: y }: PointerEvent): void {
    const before = this.#pointers.get(pointerId);
    if (!before) return;
    const other = [...this.#pointers.values()].find((pointer) => pointer !== before);
    if (other) {
      this.#moved.wheel +=
        (Math.hypot(x - other.x, y - other.y) - Math.hypot(before.x - other.x, before.y - other.y)) / 25;
    } else {
      this.#moved.draggedRight += x - before.x;
      this.#moved.draggedDown += y - before.y;
    }
    this.#pointers.set(pointerId, { x, y });
  }
}
