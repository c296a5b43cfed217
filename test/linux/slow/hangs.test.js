// Hangs behind a window that goes on answering the window system, or was never able to.
import test from 'ava';
import { assertOnlyHangFails } from '../../contract/pages.js';
import { palettePlan } from '../../support/chromium.js';
import { sandbox } from '../../support/sandbox.js';

const save = { click: { role: 'button', name: 'Save' }, shows: { text: 'Saved' }, timeout: '20s' };
const scenario = (argument) => ({ args: [argument], steps: [save, { idle: '1s' }] });

function assertHangOf(t, box, app, [clean, hang]) {
  const plan = { app: { ...app, ready: { window: 'main' }, timeout: '90s' }, windows: { main: { has: save.click } } };
  return assertOnlyHangFails(t, box, plan, { clean: scenario(clean), hang: scenario(hang) });
}

test.serial('a page in an endless loop hangs, although Chromium answers for it', (t) => {
  const box = sandbox(t);
  const page = box.write(
    'page.html',
    `<title>Notes</title><button>Save</button><p>Unsaved</p><script>
document.querySelector('button').onclick = () => {
  document.querySelector('p').textContent = 'Saved';
  if (location.hash) setTimeout(() => { for (;;); }, 800);
};
</script>`,
  );
  const { path, args } = JSON.parse(palettePlan('', {})).app;
  const app = { path, args: args.filter((flag) => !flag.startsWith('--app=')) };
  return assertHangOf(t, box, app, [`--app=file://${page}`, `--app=file://${page}#hang`]);
});

test.serial("a blocked event thread hangs, although Swing's windows take no ping", (t) => {
  const box = sandbox(t);
  const source = box.write(
    'Notes.java',
    `import javax.swing.*;
public class Notes {
  public static void main(String[] arguments) {
    SwingUtilities.invokeLater(() -> {
      JFrame frame = new JFrame("Notes");
      JButton button = new JButton("Save");
      JLabel label = new JLabel("Unsaved");
      Timer block = new Timer(800, event -> { while (arguments[0].equals("hang")) java.util.concurrent.locks.LockSupport.park(); });
      button.addActionListener(event -> { label.setText("Saved"); block.start(); });
      frame.add(button, "North");
      frame.add(label);
      frame.setSize(300, 200);
      frame.setVisible(true);
    });
  }
}`,
  );
  return assertHangOf(t, box, { path: 'java', args: ['-XX:TieredStopAtLevel=1', source] }, ['clean', 'hang']);
});
