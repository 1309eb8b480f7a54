import { innerHeight, innerWidth } from 'svelte/reactivity/window';

/** Slides are laid out for 1280×720 with a rem of 20 pixels, and grow or shrink as a whole. */
const [WIDTH, HEIGHT, REM] = [1280, 720, 20];
/** Narrower than this, they are one column that scrolls. Their styles have the same figure. */
const PHONE_WIDTH = 640;

export const stage = $state({
  /** Slides to print have the size that they were laid out for, and nothing on them moves. */
  isOnPaper: false,

  /** How much larger than the rest of the app the slides are drawn. */
  get scale(): number {
    if (this.isOnPaper) return REM / 16;
    const [width, height] = [innerWidth.current ?? WIDTH, innerHeight.current ?? HEIGHT];
    return width < PHONE_WIDTH ? 0.9 : (REM / 16) * Math.min(width / WIDTH, height / HEIGHT);
  },
});
