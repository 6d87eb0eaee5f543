import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/*
 * Runs a program for 1 to 8 disks, and plays the moves that it prints.
 *
 * Test Hanoi.java:       java HanoiTest.java
 * Test another program:  java HanoiTest.java Mend1.java
 */
public class HanoiTest {
    static final int MAX_DISKS = 8;
    static final int TIMEOUT_SECONDS = 10;
    static final Pattern MOVE = Pattern.compile("Move disk ([1-9]) from ([ABC]) to ([ABC])");

    /** Returns a message about the first error in `lines`, or null. */
    static String findFirstError(int disks, String[] lines) {
        Map<String, Deque<Integer>> pegs =
            Map.of("A", new ArrayDeque<>(), "B", new ArrayDeque<>(), "C", new ArrayDeque<>());
        for (int disk = disks; disk > 0; disk--) pegs.get("A").addLast(disk);
        for (int i = 0; i < lines.length; i++) {
            String location = "Line " + (i + 1) + " is \"" + lines[i] + "\"";
            Matcher move = MOVE.matcher(lines[i].stripTrailing());
            if (!move.matches()) return location + ", but must look like \"Move disk 1 from A to C\".";
            int disk = Integer.parseInt(move.group(1));
            Deque<Integer> source = pegs.get(move.group(2)), target = pegs.get(move.group(3));
            if (source.isEmpty() || source.getLast() != disk)
                return location + ", but disk " + disk + " is not on top of " + move.group(2) + ".";
            if (source == target) return location + ", but a disk must go to another peg.";
            if (!target.isEmpty() && target.getLast() < disk)
                return location + ", but disk " + target.getLast() + " is there, and is smaller.";
            target.addLast(source.removeLast());
        }
        if (pegs.get("C").size() < disks)
            return "The tower must end on C, but the pegs hold A " + pegs.get("A")
                + ", B " + pegs.get("B") + ".";
        if (lines.length >= 1 << disks)
            return "The tower ends on C, but it can be done in fewer than "
                + lines.length + " moves.";
        return null;
    }

    static String checkProgram(Path directory, String name, int disks) throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Path out = directory.resolve("out.txt"), errors = directory.resolve("errors.txt");
        Process run = new ProcessBuilder(java, "-cp", directory.toString(), name, "" + disks)
            .redirectOutput(out.toFile()).redirectError(errors.toFile()).start();
        run.getOutputStream().close();
        if (!run.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
            run.destroyForcibly().waitFor();
            return "It was still running after " + TIMEOUT_SECONDS + " seconds. What should make it stop?";
        }
        if (readFile(errors).contains("StackOverflowError"))
            return "The calls never end. Does each call get nearer to a base case?";
        if (run.exitValue() != 0) return "It stopped with an error.\n" + readFile(errors);
        return findFirstError(disks, readFile(out).stripTrailing().lines().toArray(String[]::new));
    }

    static String readFile(Path file) throws Exception {
        return new String(Files.readAllBytes(file));
    }

    /** Compiles under any file name, as a download may rename Hanoi.java to "Dev - Hanoi.java". */
    static boolean compileProgram(Path program, Path directory) throws Exception {
        String source = new String(Files.readAllBytes(program), UTF_8).replace("\uFEFF", "");
        var file = new SimpleJavaFileObject(URI.create("string:///Hanoi.java"), Kind.SOURCE) {
            public CharSequence getCharContent(boolean ignoreErrors) { return source; }
            public boolean isNameCompatible(String name, Kind kind) {
                return kind == Kind.SOURCE && !name.endsWith("-info");
            }
            public String getName() { return program.toString(); }
        };
        List<String> options = List.of("-d", directory.toString());
        return ToolProvider.getSystemJavaCompiler()
            .getTask(null, null, null, options, null, List.of(file)).call();
    }

    /** Returns the name of the compiled class that has a main method, or null. */
    static String findMainClass(Path directory) throws Exception {
        var loader = new URLClassLoader(new URL[] {directory.toUri().toURL()}, null);
        for (Path file : Files.walk(directory).filter(Files::isRegularFile).toArray(Path[]::new)) {
            String name = directory.relativize(file).toString()
                .replace(File.separatorChar, '.').replaceAll("[.]class$", "");
            for (var method : loader.loadClass(name).getDeclaredMethods())
                if (method.getName().equals("main")) return name;
        }
        return null;
    }

    static void deleteTree(File file) {
        if (file.isDirectory()) for (File child : file.listFiles()) deleteTree(child);
        file.delete();
    }

    static void exitWithError(String message) {
        System.out.println(message);
        System.exit(1);
    }

    public static void main(String[] args) throws Exception {
        // A name with spaces, typed without quotes, arrives as several arguments.
        Path program = Path.of(args.length > 0 ? String.join(" ", args) : "Hanoi.java");
        if (!Files.isRegularFile(program))
            exitWithError("There is no " + program
                + ". Keep all the files in one folder, and run the tests there.");
        Path directory = Files.createTempDirectory("hanoi");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> deleteTree(directory.toFile())));
        if (!compileProgram(program, directory))
            exitWithError("FAIL  " + program + " does not compile.");
        String name = findMainClass(directory);
        if (name == null) exitWithError("FAIL  " + program + " has no main method.");
        for (int disks = 1; disks <= MAX_DISKS; disks++) {
            String error = checkProgram(directory, name, disks);
            if (error != null) exitWithError("FAIL  n = " + disks + ". " + error);
            System.out.println("pass  n = " + disks);
        }
        System.out.println("All the tests pass.");
    }
}
