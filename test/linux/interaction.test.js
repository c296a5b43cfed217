import { interactionContract } from '../contract/interaction.js';
import { lifeCycleContract } from '../contract/life-cycle.js';
import { linuxDesktop } from './desktop.js';

interactionContract(linuxDesktop);
lifeCycleContract(linuxDesktop, []);
