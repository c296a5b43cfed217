import { interactionContract } from '../../contract/interaction.js';
import { lifeCycleContract } from '../../contract/life-cycle.js';
import { simulatedMac } from '../mac.js';

interactionContract(simulatedMac);
lifeCycleContract(simulatedMac, ['--disposable']);
