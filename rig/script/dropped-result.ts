// A promise cannot tell whether its value is used. The caller's source can.

import { readFile } from 'node:fs/promises';
import type { Node } from '@babel/types';
import { sourceLineOf } from '../base/source.js';

/** These wait for a function, and ignore what it gives. */
const hooks = /^(after|afterEach|afterAll|always|teardown|onTestFinished|finally)$/;

const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null && 'type' in value;

function calledName(node: Node | undefined): string {
  if (node?.type !== 'CallExpression' && node?.type !== 'OptionalCallExpression') return '';
  const named = 'property' in node.callee ? node.callee.property : node.callee;
  return named.type === 'Identifier' ? named.name : '';
}

/** For each call of a method on a line, the nodes around it, innermost first. */
function callsOn(line: number, method: string, node: Node, around: readonly Node[] = []): (readonly Node[])[] {
  if (!node.loc || line < node.loc.start.line || line > node.loc.end.line) return [];
  const children = Object.values(node).flat().filter(isNode);
  const inner = children.flatMap((child) => callsOn(line, method, child, [node, ...around]));
  return calledName(node) === method ? [around, ...inner] : inner;
}

function drops(around: readonly Node[]): boolean {
  const [user, outer] = around.filter(({ type }) => type !== 'AwaitExpression');
  if (user?.type === 'ArrowFunctionExpression') return hooks.test(calledName(outer));
  return user?.type === 'ExpressionStatement' || (user?.type === 'UnaryExpression' && user.operator === 'void');
}

/** Whether the call with this stack surely throws its result away, as `await app.close();` does. */
export async function dropsResult(stack: string, method: string): Promise<boolean> {
  const place = sourceLineOf(stack);
  if (!place) return false;
  try {
    const [{ parse }, source] = await Promise.all([import('@babel/parser'), readFile(place.file, 'utf8')]);
    const { program } = parse(source, {
      sourceType: 'unambiguous',
      plugins: ['typescript', 'explicitResourceManagement'],
    });
    const calls = callsOn(place.line, method, program);
    return calls.length > 0 && calls.every(drops);
  } catch {
    // The file may be gone, or in a language that is compiled first.
    return false;
  }
}
