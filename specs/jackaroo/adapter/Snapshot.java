import java.util.ArrayList;
import java.util.List;
import referee.Reflect;

/** What some fields hold, so that it can be put back. Lists change in place. */
final class Snapshot {
    private record Kept(Object owner, String field, Object value, List<Object> items) {
    }

    private final List<Kept> all = new ArrayList<>();

    void remember(Object owner, String... fields) throws Throwable {
        for (String field : fields) {
            Object value = Reflect.get(owner, field);
            all.add(new Kept(owner, field, value, value instanceof List<?> list ? new ArrayList<>(list) : null));
        }
    }

    void restore() throws Throwable {
        for (Kept kept : all) {
            if (kept.items == null) {
                Reflect.set(kept.owner, kept.field, kept.value);
            } else {
                List<Object> list = Reflect.get(kept.owner, kept.field);
                list.clear();
                list.addAll(kept.items);
            }
        }
    }
}
