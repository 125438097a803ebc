// The caller of a Java solution: see tool/contest/judge/program.h.
//
// The solution is in this package and may have a class named Scanner or Arrays. An import by name
// goes before those.
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.Class;
import java.lang.Integer;
import java.lang.StringBuilder;
import java.lang.System;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

final class TwinsolveCaller {
    private static final int CANNOT_JUDGE = 86, NO_FUNCTION = 87;

    private static int[][] boardOf(String text) {
        int side = 0;
        for (int i = 1; i < text.length(); i++)
            side += text.charAt(i) == '[' ? 1 : 0;
        int[][] board = new int[side][side];
        String[] cells = text.replace("[", "").replace("]", "").split(",");
        for (int i = 0; i < cells.length; i++)
            board[i / side][i % side] = Integer.parseInt(cells[i]);
        return board;
    }

    // An inner class is made with an object of the class around it.
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(type.getEnclosingClass())
                                             : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(create(type.getEnclosingClass()))
                       : constructor.newInstance();
    }

    // Of several classes that have it, only the site's own will do.
    private static Method findMethod() throws ClassNotFoundException {
        String[] files = new File(System.getProperty("java.class.path")).list();
        Arrays.sort(files);
        Method found = null;
        int count = 0;
        for (String file : files) {
            if (!file.endsWith(".class"))
                continue;
            Class<?> type = Class.forName(file.replace(".class", ""), false,
                                          TwinsolveCaller.class.getClassLoader());
            for (Method method : type.getDeclaredMethods())
                if (method.getName().equals("snakesAndLadders")
                    && Arrays.equals(method.getParameterTypes(), new Class<?>[] {int[][].class})
                    && !Modifier.isAbstract(type.getModifiers())) {
                    if (type.getSimpleName().equals("Solution"))
                        return method;
                    found = method;
                    count++;
                }
        }
        if (count > 1) {
            System.err.println("Several classes have snakesAndLadders. Name the one to judge Solution.");
            System.exit(CANNOT_JUDGE);
        }
        return found;
    }

    // The trace ends in the solution, and not here.
    private static Throwable trimmed(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int end = frames.length;
        while (end > 0 && frames[end - 1].getClassName().matches("TwinsolveCaller|.*\\.reflect\\..*"))
            end--;
        error.setStackTrace(Arrays.copyOf(frames, end));
        return error;
    }

    public static void main(String[] arguments) throws Throwable {
        Method method = findMethod();
        if (method == null) {
            System.err.println("no class has int snakesAndLadders(int[][] board)");
            System.exit(NO_FUNCTION);
        }
        method.setAccessible(true);
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in));
        PrintStream answers = System.out;
        // What the solution prints is for debugging.
        System.setOut(new PrintStream(new OutputStream() {
            @Override
            public void write(int dropped) {}
        }));
        for (String line; (line = lines.readLine()) != null;) {
            int[][] board = boardOf(line);
            long start = System.nanoTime();
            Object answer;
            try {
                boolean isStatic = Modifier.isStatic(method.getModifiers());
                answer = method.invoke(isStatic ? null : create(method.getDeclaringClass()), (Object) board);
            } catch (InvocationTargetException error) {
                throw trimmed(error.getCause());
            } catch (NoSuchMethodException error) {
                System.err.println("its class has no constructor without arguments");
                System.exit(NO_FUNCTION);
                return;
            }
            long microseconds = (System.nanoTime() - start) / 1000;
            answers.println(new StringBuilder().append(answer).append('\t').append(microseconds));
        }
    }
}
