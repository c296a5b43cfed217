import { driverContract } from '../../contract/suite.js';
import { simulatedMac } from '../mac.js';

driverContract.faults(simulatedMac, ['--disposable']);
driverContract.authoring(simulatedMac, ['--disposable']);
