import type { SyntaxNode } from '../syntax-node.ts';
import type { CodeFile } from './code-file.ts';

export interface FunctionComplexity {
  name: string;
  line: number;
  endLine: number;
  complexity: number;
}

/** Where a function without a name of its own takes one from, as in `const f = () => {}`. */
const NAMING_FIELDS = ['name', 'key', 'property', 'left'];

/** The cognitive complexity of each function. One inside another is scored apart from it. */
export function complexityOfFunctions({ functions, flowBreaks }: CodeFile): FunctionComplexity[] {
  const totals = new Map<SyntaxNode | undefined, number>();
  for (const { owner, cost } of flowBreaks) totals.set(owner, (totals.get(owner) ?? 0) + cost);
  return functions.map((node) => ({
    name: nameOfFunction(node),
    line: node.line,
    endLine: node.endLine,
    complexity: totals.get(node) ?? 0,
  }));
}

export function nameOfFunction(node: SyntaxNode): string {
  const holder = node.field === 'value' || node.field === 'right' ? node.parent : undefined;
  const name = node.child('name') ?? holder?.children.find(({ field = '' }) => NAMING_FIELDS.includes(field));
  return name?.text ?? '(anonymous)';
}
