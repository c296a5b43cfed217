import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.awt.*;
import java.util.HashMap;
import java.util.Map;
import javax.swing.*;

/** Builds the spec's widgets in Swing. */
class Widgets {
  static final Map<String, Container> all = new HashMap<>();
  static final Map<Component, Runnable> watched = new HashMap<>();

  static class Group extends JPanel {
    float opacity = 1;

    Group() {
      super(null);
      setOpaque(false);
    }

    @Override
    public boolean isOptimizedDrawingEnabled() {
      return false;
    }

    @Override
    public void paint(Graphics graphics) {
      Graphics2D faded = (Graphics2D) graphics.create();
      if (opacity < 1) faded.setComposite(AlphaComposite.SrcOver.derive(opacity));
      faded.setColor(getBackground());
      faded.fillRect(0, 0, getWidth(), getHeight());
      super.paint(faded);
    }
  }

  static String text(JsonObject spec, String key) {
    return spec.has(key) ? spec.get(key).getAsString() : null;
  }

  static void painted(Component widget) {
    if (watched.containsKey(widget)) watched.remove(widget).run();
  }

  static Window window(JsonObject spec, Window owner) {
    String title = text(spec, "title");
    Window window = switch (text(spec, "style")) {
      case "normal" -> new JFrame(title);
      case "dialog" -> new JDialog(owner, title);
      default -> new JWindow(owner);
    };
    if (text(spec, "style").equals("toast")) window.setFocusableWindowState(false);
    ((RootPaneContainer) window).setContentPane(new JPanel(null));
    return window;
  }

  static JComponent widget(JsonObject spec) {
    String text = text(spec, "text");
    return switch (text(spec, "kind")) {
      case "group" -> new Group();
      case "field" -> new JTextField();
      case "spinner" -> {
        JProgressBar bar = new JProgressBar();
        bar.setIndeterminate(true);
        yield bar;
      }
      case "button" -> {
        JButton button = new JButton(text) {
          @Override
          protected void paintComponent(Graphics graphics) {
            painted(this);
            super.paintComponent(graphics);
          }
        };
        if (spec.has("trigger")) button.addActionListener(event -> App.trigger(text(spec, "trigger")));
        yield button;
      }
      case "drawing" -> new JPanel() {
        @Override
        protected void paintComponent(Graphics graphics) {
          super.paintComponent(graphics);
          graphics.drawString(text, 2, 20);
        }
      };
      default -> {
        JLabel label = new JLabel(text) {
          @Override
          protected void paintComponent(Graphics graphics) {
            painted(this);
            super.paintComponent(graphics);
          }
        };
        label.setOpaque(spec.has("ground"));
        yield label;
      }
    };
  }

  static Container insideOf(Container widget) {
    return widget instanceof RootPaneContainer window ? window.getContentPane() : widget;
  }

  static void build(JsonObject spec, Container parent) {
    boolean isWindow = text(spec, "kind").equals("window");
    Container made = isWindow ? window(spec, (Window) parent) : widget(spec);
    int[] box = new int[4];
    for (int index = 0; index < box.length; index++) box[index] = spec.getAsJsonArray("box").get(index).getAsInt();
    made.setBounds(box[0], box[1], box[2], box[3]);
    if (spec.has("ground")) insideOf(made).setBackground(Color.decode(text(spec, "ground")));
    if (spec.has("ink")) made.setForeground(Color.decode(text(spec, "ink")));
    if (spec.has("size")) made.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, spec.get("size").getAsInt()));
    if (spec.has("name")) made.getAccessibleContext().setAccessibleName(text(spec, "name"));
    all.put(text(spec, "id"), made);
    if (spec.has("children")) for (JsonElement child : spec.getAsJsonArray("children")) build(child.getAsJsonObject(), made);
    made.setVisible(!spec.has("isHidden"));
    if (isWindow) return;
    // The first child is on top.
    insideOf(parent).add(made, 0);
    made.repaint();
  }

  static void add(JsonObject spec, String parent) {
    build(spec, parent == null ? null : all.get(parent));
  }

  static void remove(String id) {
    Container widget = all.remove(id);
    if (widget instanceof Window window) window.dispose();
    else if (widget != null) {
      widget.setVisible(false);
      widget.getParent().remove(widget);
    }
  }

  static void setOpacity(String id, float share) {
    ((Group) all.get(id)).opacity = share;
    all.get(id).repaint();
  }

  static void onNextPaint(String id, Runnable task) {
    watched.put(all.get(id), () -> {
      task.run();
      // Otherwise AWT may keep what it has drawn from the X server for some tenths of a second.
      SwingUtilities.invokeLater(Toolkit.getDefaultToolkit()::sync);
    });
  }

  static void alert(String title, String text) {
    JOptionPane.showMessageDialog(all.get("main"), text, title, JOptionPane.ERROR_MESSAGE);
  }

  static void freeze() {
    RepaintManager.setCurrentManager(new RepaintManager() {
      @Override
      public void addDirtyRegion(JComponent widget, int x, int y, int width, int height) {}
    });
  }
}
