// The ten measures of Trivedi and Schmitt's study of code cleanliness, which was of agents that edit.

export const MEASURE_KEYS = [
  'pass',
  'inputTokens',
  'outputTokens',
  'reasoning',
  'turns',
  'turnsBefore',
  'charactersBefore',
  'filesRead',
  'revisits',
  'lines',
] as const;
export type MeasureKey = (typeof MEASURE_KEYS)[number];

/** A measure that a run does not have, such as tokens that its engine did not report, is absent. */
export type Measures = Partial<Record<MeasureKey, number>>;

/** `study` is for an agent that edits. An explorer never does, so it has `adapted` ones. */
export const DEFINITIONS = ['adapted', 'study'] as const;
export type Definitions = (typeof DEFINITIONS)[number];

export interface Measure {
  key: MeasureKey;
  label: string;
  meaning: string;
}

type Wording = [label: string, meaning: string];

const STUDY: Record<MeasureKey, Wording> = {
  pass: ['Pass', 'Whether the fix passed its tests. Absent if the trajectory does not say.'],
  inputTokens: ['Input tokens', 'All that the model was given, summed over its turns.'],
  outputTokens: ['Output tokens', 'All that the model wrote.'],
  reasoning: ['Reasoning characters', "The model's thoughts, without its calls."],
  turns: ['Turns', 'Replies of the model.'],
  turnsBefore: ['Turns before first edit', 'Replies before the one that first edits a file.'],
  charactersBefore: ['Characters before first edit', 'The length of the conversation at the first edit.'],
  filesRead: ['Files read', 'Different files that were opened, and not only searched.'],
  revisits: ['Revisits', 'Reads of a file that the agent has already edited.'],
  lines: ['Lines edited', 'Lines added and removed, as far as the calls show them.'],
};

const ADAPTED: Record<MeasureKey, Wording> = {
  ...STUDY,
  pass: ['Pass', 'Hit@3: a file that the fix changed is among the first three.'],
  turnsBefore: [
    'Turns before first gold read',
    'Replies before the one that first reads a file that the fix changed. Absent if none does.',
  ],
  charactersBefore: [
    'Characters before first gold read',
    'The length of the conversation when a file that the fix changed is first read. Absent if none is.',
  ],
  revisits: ['Revisits', 'Reads of a file that was read before, with another read between.'],
  lines: ['Lines read', 'Lines of output from the calls that opened a file.'],
};

export function measuresUnder(definitions: Definitions): Measure[] {
  const wordings = definitions === 'study' ? STUDY : ADAPTED;
  return MEASURE_KEYS.map((key) => ({ key, label: wordings[key][0], meaning: wordings[key][1] }));
}
