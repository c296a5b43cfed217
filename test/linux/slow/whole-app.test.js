import { wholeAppContract } from '../../contract/processes.js';
import { linuxDesktop } from '../desktop.js';

wholeAppContract(linuxDesktop);
