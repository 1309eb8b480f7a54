import type { SyntaxNode } from '../../syntax-node.ts';
import type { CodeFile } from '../code-file.ts';

export interface Finding {
  at: SyntaxNode;
  message: string;
}

export interface Rule {
  name: string;
  label: string;
  /** One sentence on what counts as a violation. */
  meaning: string;
  find(file: CodeFile): Finding[];
}
