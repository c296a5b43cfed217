import { driverContract } from '../contract/suite.js';
import { simulatedMac } from './mac.js';

driverContract.steps(simulatedMac);
