import { baseName } from '../../snapshot/paths.ts';
import type { Dialect } from '../files.ts';
import type { SyntaxNode } from '../syntax-node.ts';
import type { CodeFile } from './code-file.ts';
import { isFunction, kind } from './kinds.ts';

/** A name where it is declared, and the only code that could use it. */
interface PrivateName {
  name: SyntaxNode;
  scope: SyntaxNode;
}

/** Given any name, its scope if this is where it is declared and no other file can reach it. */
type ScopeFinder = (name: SyntaxNode, parent: SyntaxNode) => SyntaxNode | undefined;

const isName = kind('identifier type_identifier shorthand_property_identifier_pattern');

const FINDERS: Record<Dialect, (file: CodeFile) => ScopeFinder> = { javascript, python, java };

export function privateNamesIn(file: CodeFile): PrivateName[] {
  const scopeOf = FINDERS[file.dialect](file);
  return file.nodes.flatMap((name) => {
    const scope = isName(name) && name.parent && scopeOf(name, name.parent);
    // An underscore says that a local is unused on purpose.
    return scope && (scope === file.root || !name.text.startsWith('_')) ? [{ name, scope }] : [];
  });
}

const isNamedStatement = kind('function_declaration generator_function_declaration class_declaration');
const isImported = kind('import_clause namespace_import');
const isShared = kind('export_statement ambient_declaration');
const isJsx = kind('jsx_element jsx_self_closing_element');

function javascript({ root, nodes }: CodeFile): ScopeFinder {
  // The top level of a plain script is every other script's too.
  const isModule = /\b(import|export|exports|require)\b/.test(root.text);
  const compiledIn = nodes.some(isJsx) ? ['React', 'h', 'createElement', 'Fragment'] : [];

  return (name, parent) => {
    const isLocalImport = parent.type === 'import_specifier' && name === parent.namedChildren.at(-1);
    if (isLocalImport || isImported(parent)) return compiledIn.includes(name.text) ? undefined : root;

    const statement = statementDeclaring(name, parent);
    if (!statement || isShared(statement.parent)) return undefined;
    const isHoisted = statement.type !== 'lexical_declaration';
    const holder = statement.parent?.type === 'switch_case' ? statement.parent.parent : statement.parent;
    const scope = isHoisted ? (statement.ancestor(isFunction) ?? root) : holder;
    return scope === root && !isModule ? undefined : scope;
  };
}

function statementDeclaring(name: SyntaxNode, parent: SyntaxNode): SyntaxNode | undefined {
  if (isNamedStatement(parent)) return name.field === 'name' ? parent : undefined;
  // Beside a rest element, a name is there to leave its property out.
  const isPicked =
    parent.type === 'object_pattern' && !parent.children.some(({ type }) => type === 'rest_pattern');
  const target = isPicked ? parent : name;
  return target.field === 'name' && target.parent?.type === 'variable_declarator'
    ? target.parent.parent
    : undefined;
}

const isPythonImport = kind('import_statement import_from_statement');
const isPythonScope = kind('function_definition class_definition');

function python({ root, path }: CodeFile): ScopeFinder {
  return (name, parent) => {
    const imported = name.field === 'alias' || parent.children[0] === name ? parent : undefined;
    // A package's imports are what it offers.
    if (imported?.field === 'name' && isPythonImport(imported.parent))
      return baseName(path) === '__init__.py' ? undefined : root;

    const isAssigned = parent.type === 'assignment' && name.field === 'left';
    const isDefined =
      isPythonScope(parent) && name.field === 'name' && parent.parent?.type !== 'decorated_definition';
    if (!isAssigned && !isDefined) return undefined;
    const scope = parent.ancestor(isPythonScope);
    if (scope) return isFunction(scope) ? scope : undefined;
    return /^_[^_]/.test(name.text) ? root : undefined;
  };
}

/** The runtime calls or reads these by itself. */
const SERIALIZATION = /^(serialVersionUID|(read|write)(Object|Resolve|Replace))$/;

function java({ root }: CodeFile): ScopeFinder {
  return (name, parent) => {
    if (name.field !== 'name') return undefined;
    const declaration = parent.type === 'method_declaration' ? parent : parent.parent;
    if (declaration?.type === 'import_declaration')
      return declaration.children.some(({ type }) => type === 'asterisk') ? undefined : root;
    if (parent.type !== 'variable_declarator' && parent !== declaration) return undefined;
    if (declaration?.type === 'local_variable_declaration') return declaration.parent;

    const modifiers = declaration?.children.find(({ type }) => type === 'modifiers')?.text ?? '';
    const isPrivate = /\bprivate\b/.test(modifiers) && !modifiers.includes('@');
    return isPrivate && !SERIALIZATION.test(name.text) ? root : undefined;
  };
}
