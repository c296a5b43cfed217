import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import javax.swing.*;

public class Clicks {
  public static void main(String[] arguments) {
    SwingUtilities.invokeLater(() -> {
      JLabel note = new JLabel("Counts: ");
      JButton button = new JButton("Wide");
      button.addMouseListener(new MouseAdapter() {
        public void mousePressed(MouseEvent event) {
          note.setText(note.getText() + event.getClickCount());
        }
      });
      JFrame frame = new JFrame("Form");
      frame.add(note, "North");
      frame.add(button);
      frame.setSize(300, 100);
      frame.setVisible(true);
    });
  }
}
