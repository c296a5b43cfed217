import { driverContract } from '../../contract/suite.js';
import { simulatedMac } from '../mac.js';

driverContract.faults(simulatedMac, ['--disposable']);
driverContract.workloads(simulatedMac);
driverContract.authoring(simulatedMac, ['--disposable']);
