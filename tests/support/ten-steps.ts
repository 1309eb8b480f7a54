import { answer, shellCall } from './replies.ts';

/** A wordy ten-step run on the starter task axios-01. */
export const TEN_STEPS = [
  shellCall('grep -ril "status" lib', 'The issue is about error.status, so list the files that mention it.'),
  shellCall('ls lib/core', 'Several are in lib/core. See what else that folder holds.'),
  shellCall(
    'grep -n "status" lib/core/AxiosError.js',
    'AxiosError looks like the error class; check its uses.',
  ),
  shellCall("sed -n '1,60p' lib/core/AxiosError.js", 'Only toJSON has it. Read the constructor in full.'),
  shellCall('cat lib/core/settle.js', 'The constructor never sets status. Who builds the error for a 404?'),
  shellCall(
    'grep -rn "new AxiosError" lib/adapters',
    'settle passes the response along. Do the adapters too?',
  ),
  shellCall('grep -n "status?" index.d.ts', 'The reporter says that the typings promise it. Confirm that.'),
  shellCall(
    'grep -rn "AxiosError.from" lib | head -20',
    'Errors may also be wrapped by a factory somewhere.',
  ),
  shellCall('nl lib/cancel/CanceledError.js', 'A subclass might override the field, so rule that out last.'),
  answer('lib/core/AxiosError.js', 'lib/core/settle.js', 'index.d.ts'),
];
