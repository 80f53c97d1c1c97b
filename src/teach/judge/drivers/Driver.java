// Compiled beside a Java solution. It supplies what the contest does, and answers the judge as
// language.hpp describes. Its arguments are the solution's path and the bytes of its stack.

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;

// #if TreeNode
class TreeNode {
  int val;
  TreeNode left;
  TreeNode right;

  TreeNode() {}

  TreeNode(int val) {
    this.val = val;
  }

  TreeNode(int val, TreeNode left, TreeNode right) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}
// #endif

// #if Pair
record Pair<K, V>(K getKey, V getValue) {}
// #endif

class QuintetDriver implements Runnable {
  private static final int SHOWN_CALLS = 8;

  private final PrintStream messages = System.err;
  private final String solutionPath;

  private QuintetDriver(String solutionPath) {
    this.solutionPath = solutionPath;
  }

  public static void main(String[] arguments) {
    new Thread(null, new QuintetDriver(arguments[0]), "solution", Long.parseLong(arguments[1]))
        .start();
  }

  @Override
  public void run() {
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    System.setErr(System.out);
    try (BufferedReader cases = new BufferedReader(new FileReader("/proc/self/fd/3"));
        OutputStream answers = new FileOutputStream("/proc/self/fd/4")) {
      send(answers, "started");
      for (String line; (line = cases.readLine()) != null; ) send(answers, answer(line));
    } catch (Throwable error) {
      describe(error);
      Runtime.getRuntime().halt(1);
    }
    Runtime.getRuntime().halt(0);
  }

  private static void send(OutputStream answers, String line) throws IOException {
    answers.write(line.concat("\n").getBytes());
  }

  /** Prints the error with the innermost of the solution's own calls. */
  private void describe(Throwable error) {
    while (error.getCause() != null) error = error.getCause();
    messages.println(error);
    int shown = 0;
    for (StackTraceElement call : error.getStackTrace()) {
      if (Objects.equals(call.getFileName(), "Solution.java") && shown++ < SHOWN_CALLS) {
        messages.printf(
            "  at %s (%s:%s)%n", call.getMethodName(), solutionPath, call.getLineNumber());
      }
    }
  }

  /** The numbers in a line, with -1 for `null`. */
  private static int[] numbersIn(String line) {
    int[] numbers = new int[line.length()];
    int count = 0;
    for (int at = 0; at < line.length(); ++at) {
      if (line.charAt(at) == 'n') numbers[count++] = -1;
      if (!Character.isDigit(line.charAt(at))) continue;
      if (at == 0 || !Character.isDigit(line.charAt(at - 1))) ++count;
      numbers[count - 1] = 10 * numbers[count - 1] + line.charAt(at) - '0';
    }
    return Arrays.copyOf(numbers, count);
  }

  private static int[][] gridIn(String line) {
    String[] rows = line.split("]");
    int[][] grid = new int[rows.length][];
    for (int row = 0; row < rows.length; ++row) grid[row] = numbersIn(rows[row]);
    return grid;
  }

  private static String answer(String line) throws Throwable {
    // #if swim
    return String.valueOf(new Solution().swimInWater(gridIn(line)));
    // #endif
    // #if slide
    return String.valueOf(new Solution().slidingPuzzle(gridIn(line)));
    // #endif
    // #if swap
    String[] pieces = line.split("\"");
    return String.valueOf(new Solution().canTransform(pieces[1], pieces[3]));
    // #endif
    // #if split
    int[] numbers = numbersIn(line);
    TreeNode root = treeFrom(Arrays.copyOf(numbers, numbers.length - 1));
    return treesLine(new Solution().splitBST(root, numbers[numbers.length - 1]));
    // #endif
    // #if symbol
    int[] numbers = numbersIn(line);
    return String.valueOf(new Solution().kthGrammar(numbers[0], numbers[1]));
    // #endif
  }

  // #if split
  private static TreeNode treeFrom(int[] listing) {
    List<TreeNode> nodes = new ArrayList<>();
    for (int index = 0; index < listing.length; ++index) {
      if (listing[index] < 0) continue;
      TreeNode node = new TreeNode(listing[index]);
      if (index % 2 == 1) nodes.get((index - 1) / 2).left = node;
      if (index % 2 == 0 && index > 0) nodes.get((index - 1) / 2).right = node;
      nodes.add(node);
    }
    return nodes.get(0);
  }

  private static String treesLine(TreeNode[] roots) {
    if (roots == null) return "?null";
    Set<TreeNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    StringJoiner trees = new StringJoiner(",", "[", "]");
    for (TreeNode root : roots) {
      List<TreeNode> queue = new ArrayList<>(Collections.singleton(root));
      int length = 0;
      for (int next = 0; next < queue.size(); ++next) {
        TreeNode node = queue.get(next);
        if (node == null) continue;
        if (!seen.add(node)) return "!" + node.val;
        Collections.addAll(queue, node.left, node.right);
        length = next + 1;
      }
      StringJoiner keys = new StringJoiner(",", "[", "]");
      for (TreeNode node : queue.subList(0, length)) {
        keys.add(node == null ? "null" : String.valueOf(node.val));
      }
      trees.add(keys.toString());
    }
    return trees.toString();
  }
  // #endif
}
