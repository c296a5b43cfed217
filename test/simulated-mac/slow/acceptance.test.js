import { driverContract } from '../../contract/suite.js';
import { simulatedMac } from '../mac.js';

driverContract.demo(simulatedMac, ['--disposable']);
driverContract.acceptance(simulatedMac, ['--disposable']);
