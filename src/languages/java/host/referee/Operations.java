package referee;

import java.util.HashMap;
import java.util.Map;

/** A game's operations by name. Each is worked out once, when it is first called. */
final class Operations {
    private final Map<String, Map<String, Object>> described;
    private final Map<String, Operation> known = new HashMap<>();

    /** Takes what "@hello" says of them, which may be null and need not list them all. */
    Operations(Map<String, Map<String, Object>> described) {
        this.described = described == null ? Map.of() : described;
    }

    Operation named(String op) {
        Operation operation = known.get(op);
        if (operation == null) {
            operation = new Operation(op, described);
            known.put(op, operation);
        }
        return operation;
    }
}
