import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import referee.Reflect;

/** A table with given stacks and seats, whose rounds can be marked even if it cannot deal or print. */
final class ArrangedTable extends Table {
    private static final int STACK_SLOTS = 6;

    /** Whether an exception in print is ignored. */
    boolean forgivesPrinting;

    static Table of(List<List<Integer>> cards, Player[] seats) throws Throwable {
        Table table;
        try {
            table = new ArrangedTable();
        } catch (RuntimeException | StackOverflowError broken) {
            table = Reflect.allocate(ArrangedTable.class);
        }
        Card[][] stacks = new Card[cards.size()][STACK_SLOTS];
        int[] counts = new int[cards.size()];
        for (int stack = 0; stack < stacks.length; stack++) {
            for (Integer number : cards.get(stack)) {
                stacks[stack][counts[stack]++] = SoundCard.of(number);
            }
        }
        Reflect.set(table, "stacks", stacks);
        Reflect.set(table, "stacksCount", counts);
        Reflect.set(table, "players", seats);
        return table;
    }

    /** Not super.print(), which would not compile against a print that was made private. */
    public void print() {
        try {
            MethodHandles.privateLookupIn(Table.class, MethodHandles.lookup())
                    .findSpecial(Table.class, "print", MethodType.methodType(void.class), Table.class)
                    .invokeExact((Table) this);
        } catch (RuntimeException thrown) {
            if (!forgivesPrinting) {
                throw thrown;
            }
        } catch (Error thrown) {
            throw thrown;
        } catch (Throwable thrown) {
            throw new Reflect.Missing("Table has no method print that takes ()");
        }
    }
}
