package referee;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Which statements have run, and which changed copy is to run, in code that referee has rewritten. */
public final class Ran {
    private static final BitSet ALL = new BitSet();
    private static final BitSet IN_CALL = new BitSet();

    private static int copy;
    /** The call that is singled out, from 1. */
    private static int singled;
    private static boolean withState;
    private static long fuel = Long.MAX_VALUE;

    private static int calls;
    private static boolean isInCall;
    private static long steps;
    private static long spent;
    private static boolean isOutOfFuel;

    /** Called before the statement with this number. */
    public void note(int number) {
        synchronized (Ran.class) {
            if (singled == 0 || calls <= singled) {
                ALL.set(number);
            }
            if (isInCall) {
                IN_CALL.set(number);
            }
            steps++;
            // What still runs in the last tenth of the fuel is what the call is stuck in.
            if (++spent == fuel - fuel / 10 && isInCall) {
                IN_CALL.clear();
            } else if (spent > fuel) {
                isOutOfFuel = true;
                throw new Reflect.Missing("out of fuel");
            }
        }
    }

    /** The number of the changed copy that is to run now, or 0. Its name is one that no student has. */
    public int _tried_() {
        return singled == 0 || isInCall ? copy : 0;
    }

    static synchronized void set(Map<String, Object> what) {
        copy = ((Number) what.get("copy")).intValue();
        singled = ((Number) what.get("call")).intValue();
        withState = (Boolean) what.get("with_state");
        fuel = ((Number) what.get("fuel")).longValue();
        forget();
    }

    static synchronized void beginScenario() {
        calls = 0;
        isOutOfFuel = false;
        IN_CALL.clear();
    }

    /** Whether to make it. Reading the state is no call of its own. */
    static synchronized boolean beginCall(boolean readsState) {
        calls += readsState ? 0 : 1;
        isInCall = calls == singled && !isOutOfFuel && (withState || !readsState);
        spent = 0;
        return readsState || !isOutOfFuel;
    }

    /** What was noted since the last time. */
    static synchronized Map<String, Object> take() {
        Map<String, Object> ran = Map.of("all", numbers(ALL), "in_call", numbers(IN_CALL), "steps", steps,
                "is_out_of_fuel", isOutOfFuel);
        forget();
        return ran;
    }

    private static void forget() {
        ALL.clear();
        steps = 0;
    }

    private static List<Integer> numbers(BitSet set) {
        List<Integer> numbers = new ArrayList<>();
        for (int at = set.nextSetBit(0); at >= 0; at = set.nextSetBit(at + 1)) {
            numbers.add(at);
        }
        return numbers;
    }
}
