// Reads a board, calls a Java solution's method, and prints what it returns.
//
// The solution is in this package and may have a class named Scanner or Arrays. An import by name
// goes before those.
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Scanner;

final class TwinsolveCaller {
    private static int[][] readBoard() {
        String text = new Scanner(System.in).nextLine();
        String[] rows = text.substring(2, text.length() - 2).split("\\],\\[");
        int[][] board = new int[rows.length][rows.length];
        for (int row = 0; row < rows.length; row++) {
            String[] cells = rows[row].split(",");
            for (int column = 0; column < cells.length; column++)
                board[row][column] = Integer.parseInt(cells[column]);
        }
        return board;
    }

    public static void main(String[] arguments) throws Exception {
        int[][] board = readBoard();
        PrintStream answer = System.out;
        // What the solution prints is for debugging.
        System.setOut(new PrintStream(new OutputStream() {
            @Override
            public void write(int dropped) {}
        }));
        answer.println(new Solution().snakesAndLadders(board));
    }
}
