import { driverContract } from '../contract/suite.js';
import { linuxDesktop } from './desktop.js';

driverContract.steps(linuxDesktop);
driverContract.workloads(linuxDesktop);
