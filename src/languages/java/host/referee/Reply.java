package referee;

import java.util.LinkedHashMap;
import java.util.Map;

/** The answer to one request. Its values are what {@link Results#describe} gives. */
final class Reply {
    final long id;
    /** The result. It is sent only if there is no error. */
    Object ok;
    /** The other keys. Most replies have none, and then it is null. */
    Map<String, Object> more;

    Reply(Number id) {
        this.id = id.longValue();
    }

    void put(String key, Object value) {
        putAll(Map.of(key, value));
    }

    void putAll(Map<String, Object> keys) {
        if (more == null) {
            more = new LinkedHashMap<>();
        }
        more.putAll(keys);
    }

    Object error() {
        return more == null ? null : more.get("error");
    }
}
