package referee;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/** Which statements have run, in a solution that referee has made to say so. */
public final class Ran {
    private static final BitSet NUMBERS = new BitSet();

    /** Called before the statement with this number. */
    public void note(int number) {
        synchronized (Ran.class) {
            NUMBERS.set(number);
        }
    }

    /** The numbers that were noted since the last time. */
    static synchronized List<Integer> take() {
        List<Integer> numbers = NUMBERS.stream().boxed().collect(Collectors.toList());
        NUMBERS.clear();
        return numbers;
    }
}
