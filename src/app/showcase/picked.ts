/** Picked by their outcomes, which the screens say: two bugs where paying more helps, and one where it does not. */
export const PICKED = { first: 'fastify-04', win: 'svelte-05', loss: 'mocha-01' };
