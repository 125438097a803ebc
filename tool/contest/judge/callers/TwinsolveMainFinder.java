// Prints the name of the class on the class path that has a main method, if any does. Of several,
// one that the launcher accepts goes first, then one that is not inside another, then Main, then a
// public one, and then one that does not inherit the method.
//
// It has a package of its own, since a solution may have a class named Math or Path.
package twinsolve;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

final class TwinsolveMainFinder {
    // From Java 25 on, a main method may belong to an object, and need take no arguments.
    private static final boolean IS_25 = Double.parseDouble(System.getProperty("java.specification.version")) >= 25;

    private static boolean isMain(Method method) {
        boolean takesWords = method.getParameterCount() == 1 && method.getParameterTypes()[0] == String[].class;
        return method.getName().equals("main") &&
               (IS_25 ? takesWords || method.getParameterCount() == 0 : takesWords && Modifier.isStatic(method.getModifiers()));
    }

    // 0 if it has no main method.
    private static int rank(Class<?> type) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass())
            for (Method method : owner.getDeclaredMethods())
                if (isMain(method))
                    return (Modifier.isPublic(method.getModifiers()) ? 32 : 0) +
                           (type.getEnclosingClass() == null ? 16 : 0) +
                           (type.getSimpleName().equals("Main") ? 8 : 0) +
                           (Modifier.isPublic(type.getModifiers()) ? 4 : 0) + (owner == type ? 2 : 1);
        return 0;
    }

    public static void main(String[] arguments) throws Exception {
        Path top = Paths.get(System.getProperty("java.class.path"));
        String found = "";
        int best = 0;
        for (Path file : Files.walk(top).sorted().toArray(Path[]::new)) {
            String path = top.relativize(file).toString();
            if (!path.endsWith(".class") || path.endsWith("TwinsolveMainFinder.class"))
                continue;
            String name = path.substring(0, path.lastIndexOf('.')).replace('/', '.');
            int rank = rank(Class.forName(name, false, TwinsolveMainFinder.class.getClassLoader()));
            found = rank > best ? name : found;
            best = Math.max(rank, best);
        }
        System.out.write(("\nmain class: " + found).getBytes("UTF-8"));
        System.out.flush();
    }
}
