package referee;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A game's operations by name. Each is worked out once, when it is first called. */
final class Operations {
    private final Map<String, Map<String, Object>> described;
    private final Map<String, Operation> known = new HashMap<>();
    private final List<Object> changed = new ArrayList<>();

    /** Takes what "@hello" says of them, which may be null and need not list them all. */
    Operations(Map<String, Map<String, Object>> described) {
        this.described = described == null ? Map.of() : described;
    }

    Operation named(String op) {
        Operation operation = known.get(op);
        if (operation == null) {
            operation = new Operation(op, described, changed);
            known.put(op, operation);
        }
        return operation;
    }

    /** The indexes of the arguments that the last call changed and had to keep. Null if there are none. */
    List<Object> takeChanged() {
        if (changed.isEmpty()) {
            return null;
        }
        List<Object> taken = List.copyOf(changed);
        changed.clear();
        return taken;
    }
}
