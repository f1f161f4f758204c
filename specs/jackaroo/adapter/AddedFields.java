import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import referee.Reflect;

/**
 * The variable fields that a student has added to Game. Some may cache the current player, and must
 * keep up when a scenario moves the go or seats another Player.
 *
 * <p>In a new game, such a cache and a field for the person hold the same Player. So they are told
 * apart by what the student's own endPlayerTurn does to them, in a spare game.
 */
final class AddedFields {
    private static final List<String> REQUIRED = List.of("board", "players", "firePit", "currentPlayerIndex", "turn");
    private static final int SEATS = Track.SEATS.length();

    /** What a field can remember of a seat. */
    private enum Part { PLAYER, INDEX, COLOUR, NAME, HAND, MARBLES }

    /** A field that holds this part of the seat which is so far after the active one. */
    private record Cache(Field field, Part part, int ahead) {
    }

    private final Table table;
    private final List<Field> fields;
    /** Null until the go is first moved. */
    private List<Cache> caches;

    AddedFields(Table table) {
        this.table = table;
        fields = variables(table.game.getClass());
    }

    static List<Field> variables(Class<?> type) {
        List<Field> found = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isFinal(field.getModifiers()) && !REQUIRED.contains(field.getName())) {
                field.setAccessible(true);
                found.add(field);
            }
        }
        return found;
    }

    /** Puts one player wherever a field holds the other. */
    void replace(Object from, Object to) throws Throwable {
        for (Field field : fields) {
            if (field.get(table.game) == from && field.getType().isInstance(to)) {
                field.set(table.game, to);
            }
        }
    }

    /** Brings every cache into line with the active seat. */
    void followActiveSeat() throws Throwable {
        if (caches == null) {
            caches = fields.isEmpty() ? List.of() : findCaches();
        }
        for (Cache cache : caches) {
            Object value = partOf(table, cache.part, table.activeSeat() + cache.ahead);
            boolean fits = cache.part != Part.PLAYER || cache.field.getType().isInstance(value);
            cache.field.set(table.game, fits ? value : null);
        }
    }

    private static Object partOf(Table at, Part part, int seat) throws Throwable {
        int index = Math.floorMod(seat, SEATS);
        Object player = at.players().get(index);
        return switch (part) {
            case PLAYER -> player;
            case INDEX -> index;
            case COLOUR -> Reflect.get(player, "colour");
            case NAME -> Reflect.get(player, "name");
            case HAND -> Reflect.get(player, "hand");
            case MARBLES -> Reflect.get(player, "marbles");
        };
    }

    private static boolean isPart(Object value, Table at, Part part, int seat) throws Throwable {
        Object own = partOf(at, part, seat);
        return value == own || part == Part.INDEX && own.equals(value);
    }

    /** The spare game shares the pool and any other static field with the real one, which gets them back. */
    private List<Cache> findCaches() throws Throwable {
        Snapshot before = table.snapshot();
        List<Field> shared = new ArrayList<>(fields);
        shared.addAll(variables(table.deck));
        Map<Field, Object> statics = new HashMap<>();
        for (Field field : shared) {
            if (Modifier.isStatic(field.getModifiers())) {
                statics.put(field, field.get(null));
            }
        }
        try {
            return cachesOf(new Table(Reflect.create(table.game.getClass(), "Ann"), table.deck));
        } finally {
            for (Map.Entry<Field, Object> kept : statics.entrySet()) {
                kept.getKey().set(null, kept.getValue());
            }
            before.restore();
        }
    }

    /** The fields that move on by one seat when A's go ends. */
    private List<Cache> cachesOf(Table spare) throws Throwable {
        Map<Field, Object> before = values(spare);
        Reflect.set(spare.active(), "selectedCard", spare.handOver("two"));
        attempt(spare, "endPlayerTurn");
        Map<Field, Object> after = values(spare);
        List<Cache> found = new ArrayList<>();
        for (Field field : fields) {
            Object was = before.get(field);
            for (Part part : Part.values()) {
                for (int ahead = 0; ahead < SEATS; ahead++) {
                    if ((was == null || isPart(was, spare, part, ahead))
                            && isPart(after.get(field), spare, part, ahead + 1)) {
                        found.add(new Cache(field, part, ahead));
                    }
                }
            }
        }
        return found;
    }

    private Map<Field, Object> values(Table spare) throws Throwable {
        // A cache may be filled only when it is first needed.
        attempt(spare, "getActivePlayerColour");
        Map<Field, Object> values = new HashMap<>();
        for (Field field : fields) {
            values.put(field, field.get(spare.game));
        }
        return values;
    }

    private static void attempt(Table spare, String method) throws Throwable {
        try {
            Reflect.call(spare.game, method);
        } catch (Exception | Reflect.Missing | StackOverflowError fault) {
            // The method's own scenarios report this.
        }
    }
}
