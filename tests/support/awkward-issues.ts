export const CHINESE_ISSUE = '税率计算错误\n\n结账的时候，德国的增值税算错了。'.concat('请尽快修复这个问题。'.repeat(300));

export const CHINESE_ISSUE_WITH_A_NAME = CHINESE_ISSUE.replace('结账的时候', '调用rate函数的时候');

const noise = (from: number) =>
  Array.from({ length: 4200 }, (_, at) => `2024-05-01T10:00:00Z INFO worker-${from + at} heartbeat ok in ${at} ms`);

/** Over 500 KB, with all that matters in the middle. */
export const HUGE_LOG = [
  'Checkout crashes',
  ...noise(0),
  'Traceback (most recent call last):',
  '  File "/srv/shop/lib/tax.py", line 2, in rate',
  "KeyError: 'DE'",
  ...noise(5000),
].join('\n');
