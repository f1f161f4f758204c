/** The part of the starter that must not change. Put your course's own files in its place. */
public class Table {
    public void runApp() {
    }

    public static void main(String[] args) {
        new Table().runApp();
    }
}
