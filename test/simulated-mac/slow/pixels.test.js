import { pixelsContract } from '../../contract/pixels.js';
import { simulatedMac } from '../mac.js';

pixelsContract(simulatedMac);
