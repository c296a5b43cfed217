import { driverContract } from '../../contract/suite.js';
import { linuxDesktop } from '../desktop.js';

driverContract.demo(linuxDesktop, []);
