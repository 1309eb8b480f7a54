export const CHINESE_ISSUE = '税率计算错误\n\n结账的时候，德国的增值税算错了。'.concat(
  '请尽快修复这个问题。'.repeat(300),
);

export const CHINESE_ISSUE_WITH_A_NAME = CHINESE_ISSUE.replace('结账的时候', '调用rate函数的时候');

const noise = (length: number) =>
  Array.from({ length }, (_, at) => `2024-05-01T10:00:00Z INFO worker-${at} heartbeat ok in ${at} ms`);

/** Over 500 KB, with the failure far below its start. */
export const HUGE_LOG = [
  'Checkout crashes',
  ...noise(8400),
  'Traceback (most recent call last):',
  '  File "/srv/shop/lib/tax.py", line 2, in rate',
  "KeyError: 'DE'",
  ...noise(20),
].join('\n');
