import { isFunction, kind } from '../../cleanliness/kinds.ts';
import type { SyntaxNode } from '../../syntax-node.ts';
import { isExit } from '../code/choices.ts';
import type { Draft } from '../code/draft.ts';
import { canCopy, holds, isDirective } from '../code/moves.ts';
import type { Edit } from '../code/spans.ts';
import type { Transform } from '../transform.ts';

const MOST_LINES = 10;

const isAction = kind(`
  expression_statement if_statement for_statement for_in_statement while_statement return_statement
  throw_statement raise_statement`);

export const addDeadCode: Transform = {
  name: 'add-dead-code',
  label: 'Add dead code',
  meaning: 'Adds a branch that is never taken, a statement after a return, or a variable that is never read.',
  direction: 'messy',
  dose: 0.25,
  sites: (draft) =>
    draft.blocks.flatMap((block) => {
      const draw = (statement: SyntaxNode) => draft.draw(statement, 'model');
      const models = block.namedChildren.filter((statement) => canBeModel(statement, draft));
      const [model] = models.sort((a, b) => draw(a) - draw(b));
      return model ? [{ at: model, edits: [deadCodeLike(model, draft)] }] : [];
    }),
};

/** Dead code copies its neighbours, so that it brings no words of its own for a search to find. */
function deadCodeLike(model: SyntaxNode, draft: Draft): Edit {
  const { layout, writer } = draft;
  const copy = layout.lift(model);
  const last = model.parent?.namedChildren.at(-1);
  // TypeScript can be set to refuse the first two kinds.
  const luck = draft.isTypescript ? 1 : draft.draw(model, 'kind');
  if (luck < 0.2) return layout.insertAbove(model, writer.constant(draft.freshName('tmp'), writer.nothing));
  if (luck < 0.5 && last && last !== model && isExit(last)) return layout.insertBelow(last, copy);
  return layout.insertAbove(model, writer.branch(writer.head(writer.never), copy));
}

function canBeModel(statement: SyntaxNode, { isTypescript }: Draft): boolean {
  if (!isAction(statement) || isDirective(statement) || statement.endLine - statement.line >= MOST_LINES)
    return false;
  // An assignment narrows a type, even in a branch that is never taken.
  const isRefused = (node: SyntaxNode) =>
    isFunction(node) || node.type === 'var' || (isTypescript && node.type === 'assignment_expression');
  return canCopy([statement]) && !holds([statement], isRefused);
}
