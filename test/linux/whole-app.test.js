import { helperLeakContract } from '../contract/processes.js';
import { linuxDesktop } from './desktop.js';

helperLeakContract(linuxDesktop);
