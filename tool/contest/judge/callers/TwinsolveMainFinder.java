// Prints the name of the class on the class path that has a main method, or nothing. Of several,
// Main goes first, and then one that is not inside another.
//
// A solution may be in this package and have a class named Path. An import by name goes before that.
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

final class TwinsolveMainFinder {
    // 0 if it has no main method.
    private static int rank(Class<?> type) {
        try {
            if (!Modifier.isStatic(type.getDeclaredMethod("main", String[].class).getModifiers()))
                return 0;
        } catch (NoSuchMethodException none) {
            return 0;
        }
        return type.getSimpleName().equals("Main") ? 3 : type.getEnclosingClass() == null ? 2 : 1;
    }

    public static void main(String[] arguments) throws java.lang.Exception {
        Path top = Paths.get(System.getProperty("java.class.path"));
        String found = "";
        int best = 0;
        for (Path file : Files.walk(top).sorted().toArray(Path[]::new)) {
            String path = top.relativize(file).toString();
            if (!path.endsWith(".class") || path.equals("TwinsolveMainFinder.class"))
                continue;
            String name = path.substring(0, path.lastIndexOf('.')).replace('/', '.');
            int rank = rank(Class.forName(name, false, TwinsolveMainFinder.class.getClassLoader()));
            found = rank > best ? name : found;
            best = Math.max(rank, best);
        }
        System.out.write(found.getBytes("UTF-8"));
        System.out.flush();
    }
}
