// Tells toolkits the display's scale, in the ways that a desktop does.
import { type Connection, newHiddenWindow, setProperty } from './connection.js';

/** XSETTINGS gives a resolution in 1024ths of a dot. */
const dpiUnit = 1024;

function integerSetting([name, value]: [string, number]): Buffer {
  const padded = 4 * Math.ceil(name.length / 4);
  const bytes = Buffer.alloc(12 + padded);
  bytes.writeUInt16LE(name.length, 2);
  bytes.write(name, 4, 'latin1');
  bytes.writeInt32LE(Math.round(value), 8 + padded);
  return bytes;
}

/** Returns the app's variables. On X11, GTK and Java scale only by whole numbers, and GTK's text makes up the rest. */
export function announceScale(x: Connection): Record<string, string> {
  const { client, atoms, root, screen } = x;
  if (screen.scale === 1) return {};
  const whole = Math.floor(screen.scale);
  const settings = Object.entries({
    'Gdk/WindowScalingFactor': whole,
    'Gdk/UnscaledDPI': (screen.dpi / whole) * dpiUnit,
    'Xft/DPI': screen.dpi * dpiUnit,
  });
  const header = Buffer.alloc(12);
  header.writeUInt32LE(settings.length, 8);
  const manager = newHiddenWindow(x);
  const all = Buffer.concat([header, ...settings.map(integerSetting)]);
  setProperty(x, manager, '_XSETTINGS_SETTINGS', '_XSETTINGS_SETTINGS', all);
  client.SetSelectionOwner(manager, atoms._XSETTINGS_S0);
  setProperty(x, root, 'RESOURCE_MANAGER', 'STRING', Buffer.from(`Xft.dpi:\t${screen.dpi}\n`));
  return { QT_ENABLE_HIGHDPI_SCALING: '1', QT_SCALE_FACTOR_ROUNDING_POLICY: 'PassThrough', J2D_UISCALE: String(whole) };
}
