// Apps from Debian that apprig was not built for. `command` may name the files in documents.js.
const app = (toolkit, name, command = name, more = {}) => ({ toolkit, name, command: command.split(' '), ...more });

/** `about: false` marks one that has no About. The name is the package's, and `needs` has those that it only recommends. */
export const known = [
  app('GTK 2', 'gimp', 'gimp picture.png'),
  app('GTK 2', 'pcmanfm'),
  app('GTK 2', 'dia'),
  app('GTK 3', 'inkscape', 'inkscape drawing.svg'),
  app('GTK 3', 'evince', 'evince book.pdf'),
  app('GTK 3', 'gnome-mines', '/usr/games/gnome-mines'),
  app('GTK 3', 'gnumeric', 'gnumeric table.csv'),
  app('GTK 3', 'abiword', 'abiword notes.txt'),
  app('GTK 3', 'xarchiver'),
  app('GTK 3', 'pluma', 'pluma notes.txt'),
  app('GTK 4', 'gnome-chess', '/usr/games/gnome-chess'),
  app('GTK 4', 'baobab'),
  app('GTK 4', 'gnome-font-viewer'),
  app('Qt 5', 'vlc', 'vlc --no-qt-privacy-ask --no-metadata-network-access'),
  app('Qt 5', 'kate', 'kate -b notes.txt'),
  app('Qt 5', 'qpdfview', 'qpdfview book.pdf'),
  app('Qt 5', 'sqlitebrowser'),
  app('Qt 5', 'kolourpaint', 'kolourpaint picture.png'),
  app('Qt 6', 'designer-qt6', '/usr/lib/qt6/bin/designer'),
  app('Qt 6', 'linguist-qt6', '/usr/lib/qt6/bin/linguist'),
  app('Qt Quick', 'filelight'),
  app('Qt Quick', 'elisa'),
  app('wxWidgets', 'audacity'),
  app('wxWidgets', 'poedit'),
  app('WebKitGTK', 'yelp', 'yelp page.html', { about: false }),
  app('WebKitGTK', 'devhelp'),
  app('Java', 'logisim', 'java -jar /usr/bin/logisim'),
  app('Java', 'jmol'),
  app('SDL', 'grafx2', 'grafx2', { about: false }),
  app('OpenGL', 'kitty', 'kitty -o update_check_interval=0 sh', { about: false }),
  app('GTK 2', 'xournal'),
  app('GTK 3', 'ristretto', 'ristretto picture.png'),
  app('GTK 4', 'gnome-characters'),
  app('Qt 5', 'speedcrunch'),
  app('Qt 6', 'assistant-qt6', '/usr/lib/qt6/bin/assistant', { needs: ['libqt6sql6-sqlite'] }),
  app('Qt Quick', 'kalgebramobile'),
  app('wxWidgets', 'treesheets'),
  app('WebKitGTK', 'foliate'),
  app('Java', 'figtree'),
  app('SDL', 'tuxpaint', 'tuxpaint --windowed --nosound', { about: false }),
];

/** These were first run for the figure, after the others had been worked through. */
export const fresh = [
  app('GTK 2', 'mtpaint'),
  app('GTK 3', 'geeqie', 'geeqie picture.png'),
  app('GTK 4', 'gnome-logs'),
  app('Qt 5', 'kcalc'),
  app('Qt 6', 'tetzle', '/usr/games/tetzle'),
  app('Qt Quick', 'haruna'),
  app('wxWidgets', 'wxhexeditor', 'wxHexEditor notes.txt'),
  app('WebKitGTK', 'liferea'),
  app('Java', 'sweethome3d'),
  app('SDL', 'schism', 'env SDL_AUDIODRIVER=dummy schismtracker', { about: false }),
];

/** The sample that `.ci/run` runs. */
export const inCi = ['pcmanfm', 'evince', 'baobab', 'qpdfview', 'poedit'];
