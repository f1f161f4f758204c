package referee;

import java.util.List;
import java.util.Map;

/**
 * An argument of a kind that JSON lacks: a tuple, a set, a map or an enum constant.
 *
 * @param kind "tuple", "set", "map" or "enum"
 * @param className the class that it must become, or null if the parameter alone decides
 * @param items its items. Those of a map are lists of a key and a value, and an enum's is its name.
 */
record Tagged(String kind, String className, List<Object> items) {
    /** The key that marks a JSON object as a tagged value. */
    static final String KEY = "@";

    static Tagged of(Map<Object, Object> json) {
        String kind = (String) json.get(KEY);
        List<Object> items = kind.equals("enum") ? List.of(json.get("name")) : Json.as(json.get("items"));
        return new Tagged(kind, (String) json.get("class"), items);
    }
}
