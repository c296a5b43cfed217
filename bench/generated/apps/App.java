import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.awt.KeyboardFocusManager;
import java.awt.event.KeyEvent;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import sun.misc.Unsafe;

/** The app for Swing. app.py lists the actions. */
public class App {
  static final Map<String, Integer> counts = new ConcurrentHashMap<>();
  static final Map<String, Process> helpers = new HashMap<>();
  static JsonObject spec;
  static Path log;
  static boolean isDeaf;

  public static void main(String[] args) throws Exception {
    spec = JsonParser.parseString(Files.readString(Path.of(args[0]))).getAsJsonObject();
    log = Path.of(spec.get("log").getAsString());
    int launch = Files.readString(log).split("\"start\"", -1).length;
    note("start");
    if (scriptsOf("quit").size() > 0) Runtime.getRuntime().addShutdownHook(new Thread(() -> trigger("quit")));
    SwingUtilities.invokeLater(() -> {
      KeyboardFocusManager.getCurrentKeyboardFocusManager().addKeyEventDispatcher(App::onKey);
      runScript("start", launch);
    });
  }

  static void note(String event) {
    String line = "{\"at\": " + System.currentTimeMillis() + ", \"event\": \"" + event + "\"}\n";
    try {
      Files.writeString(log, line, StandardOpenOption.APPEND);
    } catch (java.io.IOException error) {
      throw new java.io.UncheckedIOException(error);
    }
  }

  static boolean onKey(KeyEvent event) {
    if (!Widgets.all.containsKey("body")) return false;
    if (isDeaf) note("fault");
    if (isDeaf || event.getID() != KeyEvent.KEY_PRESSED) return isDeaf;
    String key = (event.isControlDown() ? "ctrl+" : "") + KeyEvent.getKeyText(event.getKeyCode()).toLowerCase();
    JsonElement name = spec.getAsJsonObject("keys").get(key);
    if (name != null) trigger(name.getAsString());
    return name != null;
  }

  static void trigger(String name) {
    note(name);
    runScript(name, counts.merge(name, 1, Integer::sum));
  }

  static JsonArray scriptsOf(String trigger) {
    return spec.getAsJsonObject("scripts").getAsJsonArray(trigger);
  }

  static void runScript(String trigger, int time) {
    JsonArray scripts = scriptsOf(trigger);
    if (scripts.size() > 0) run(scripts.get(Math.min(time, scripts.size()) - 1));
  }

  static void run(JsonElement script) {
    for (JsonElement element : script.getAsJsonArray()) {
      JsonArray action = element.getAsJsonArray();
      String name = action.get(0).getAsString();
      JsonElement first = action.size() > 1 ? action.get(1) : null;
      if (name.equals("throw")) throw new IllegalStateException(first.getAsString());
      try {
        perform(name, first, action.size() > 2 && !action.get(2).isJsonNull() ? action.get(2) : null);
      } catch (Exception error) {
        note("bug");
        throw new RuntimeException(error);
      }
    }
  }

  static void perform(String name, JsonElement first, JsonElement second) throws Exception {
    switch (name) {
      case "add" -> Widgets.add(first.getAsJsonObject(), second == null ? null : second.getAsString());
      case "remove" -> Widgets.remove(first.getAsString());
      case "show", "hide" -> Widgets.all.get(first.getAsString()).setVisible(name.equals("show"));
      case "opacity" -> Widgets.setOpacity(first.getAsString(), second.getAsFloat());
      case "alert" -> Widgets.alert(first.getAsString(), second.getAsString());
      case "freeze" -> Widgets.freeze();
      case "deafen" -> isDeaf = true;
      case "later" -> after(first.getAsInt(), () -> run(second));
      case "load" -> {
        Map<String, Integer> before = Map.copyOf(counts);
        after(first.getAsInt(), () -> run(before.equals(counts) ? second : new JsonArray()));
      }
      case "note" -> note(first.getAsString());
      case "watch" -> Widgets.onNextPaint(first.getAsString(), () -> note(second.getAsString()));
      case "block" -> block(first.getAsInt(), second.getAsString().equals("spin"));
      case "work" -> new Thread(() -> work(first.getAsInt(), second.getAsInt())).start();
      case "helper" -> helpers.put(first.getAsString(), shell(second.getAsString()));
      case "signal" -> shell("kill -" + second.getAsString().substring(3) + " " + helpers.get(first.getAsString()).pid());
      case "crash" -> crash();
      case "exit" -> System.exit(first.getAsInt());
      default -> throw new IllegalArgumentException(name);
    }
  }

  static void after(int ms, Runnable task) {
    Timer timer = new Timer(ms, event -> task.run());
    timer.setRepeats(false);
    timer.start();
  }

  static void block(long ms, boolean spins) {
    long end = System.nanoTime() + ms * 1_000_000;
    while (System.nanoTime() < end) if (!spins) LockSupport.parkNanos(end - System.nanoTime());
  }

  static void work(int busy, int period) {
    while (true) {
      block(busy, true);
      block(period - busy, false);
    }
  }

  static Process shell(String command) throws Exception {
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", command);
    builder.environment().put("TRUTH_LOG", log.toString());
    return builder.start();
  }

  /** Java turns every fault of native code into SIGABRT. */
  static void crash() throws Exception {
    Field field = Unsafe.class.getDeclaredField("theUnsafe");
    field.setAccessible(true);
    ((Unsafe) field.get(null)).putAddress(0, 0);
  }
}
