import test from 'ava';
import { control } from '../support/control.js';
import { sandbox } from '../support/sandbox.js';
import { assertGrowthIsNamed } from './memory-pass.js';

test('the clean app passes and each planted growth is named', (t) => assertGrowthIsNamed(t, sandbox(t), control));
