<script lang="ts" module>
  const STROKES = {
    play: 'M5 3.2v9.6L12.6 8z',
    stop: 'M4 4h8v8H4z',
    close: 'M4 4l8 8M12 4l-8 8',
    down: 'M4 6l4 4 4-4',
    left: 'M10 4L6 8l4 4',
    right: 'M6 4l4 4-4 4',
    check: 'M3.5 8.5l3 3 6-7',
    sliders: 'M2.5 5h5M11 5h2.5M2.5 11H5M8.5 11h5M9.2 3.2v3.6M6.8 9.2v3.6',
    chip: 'M4.5 4.5h7v7h-7zM6.5 2v2.5M9.5 2v2.5M6.5 11.5V14M9.5 11.5V14M2 6.5h2.5M2 9.5h2.5M11.5 6.5H14M11.5 9.5H14',
    download: 'M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10',
    link: 'M6.8 9.2a2.6 2.6 0 003.7 0l2.3-2.3a2.6 2.6 0 00-3.7-3.7l-.7.7M9.2 6.8a2.6 2.6 0 00-3.7 0L3.2 9.1a2.6 2.6 0 003.7 3.7l.7-.7',
    expand: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
    help: 'M8 1.8a6.2 6.2 0 100 12.4A6.2 6.2 0 008 1.8zM6.3 6.4a1.7 1.7 0 113 1.1C8.7 8 8 8.2 8 9M8 11.3v.1',
    notes: 'M3.5 2.5h9v11h-9zM6 5.8h4M6 8.2h4M6 10.6h2.2',
    slides: 'M2.5 3h4.6v4H2.5zM8.9 3h4.6v4H8.9zM2.5 9h4.6v4H2.5zM8.9 9h4.6v4H8.9z',
    folder: 'M2 4h4.2l1.5 1.7H14V13H2z',
    trash: 'M3 4.5h10M6.3 4.5V2.8h3.4v1.7M4.5 4.5l.6 8.7h5.8l.6-8.7',
    contrast: 'M8 2.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11zv11M8 5.5h4.6M8 8h5.5M8 10.5h4.6',
  };
</script>

<script lang="ts">
  let { name }: { name: keyof typeof STROKES } = $props();
</script>

<svg viewBox="0 0 16 16" aria-hidden="true"><path d={STROKES[name]} /></svg>

<style>
  svg {
    flex: none;
    width: 1rem;
    height: 1rem;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
