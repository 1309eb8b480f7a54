import type { Prediction } from '../datasets/predictions.ts';
import { answerAt } from '../scoring/levels.ts';

/** A line of LocAgent's merged output, which its evaluation reads. A run with no answer has empty lists. */
export function locAgentLine(prediction: Prediction) {
  return {
    instance_id: prediction.instance_id,
    found_files: prediction.predicted_files,
    found_modules: [...new Set(answerAt('module', prediction))],
    found_entities: answerAt('function', prediction),
  };
}
