import { driverContract } from '../contract/suite.js';
import { linuxDesktop } from './desktop.js';

driverContract.demo(linuxDesktop, []);
driverContract.steps(linuxDesktop);
driverContract.workloads(linuxDesktop);
