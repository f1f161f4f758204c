import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import referee.Reflect;

/** Finds accessors and manager fields that exist but do not do their job. */
final class Wiring {
    private final Table table;
    private final Set<String> wrong = new TreeSet<>();

    Wiring(Table table) {
        this.table = table;
    }

    Set<String> accessors() throws Throwable {
        Object board = table.track.board;
        Object player = table.players().get(0);
        Object marble = table.marble("Ah");
        Object cell = table.track.cells().get(1);
        Object card = table.card("six");
        for (Object zone : Reflect.<List<Object>>get(board, "safeZones")) {
            getters("SafeZone", zone, "colour", "cells");
        }
        for (Object each : table.players()) {
            getters("Player", each, "name", "colour", "marbles");
            for (Object own : Reflect.<List<Object>>get(each, "marbles")) {
                getters("Marble", own, "colour");
            }
        }
        getters("Board", board, "track", "safeZones");
        getters("Card", card, "name", "description");
        getters("Standard", card, "rank", "suit");
        getters("Game", table.game, "board", "players", "firePit");
        property("Board", board, "splitDistance", 5, true);
        property("Cell", cell, "marble", marble, true);
        property("Cell", cell, "cellType", Reflect.get(table.track.cells().get(0), "cellType"), true);
        property("Cell", cell, "trap", !Reflect.<Boolean>get(cell, "trap"), true);
        property("Player", player, "hand", new ArrayList<>(List.of(card)), true);
        property("Player", player, "selectedCard", card, false);
        return wrong;
    }

    private static String accessor(String prefix, String field) {
        return prefix + Character.toUpperCase(field.charAt(0)) + field.substring(1);
    }

    /** An accessor that is not there at all is the structure check's to report. */
    private static boolean exists(Object target, String method) {
        return List.of(target.getClass().getMethods()).stream().anyMatch(own -> own.getName().equals(method));
    }

    private void getters(String type, Object target, String... fields) throws Throwable {
        for (String field : fields) {
            Object value = Reflect.get(target, field);
            String getter = accessor(value instanceof Boolean ? "is" : "get", field);
            if (exists(target, getter) && !Objects.equals(value, Reflect.call(target, getter))) {
                wrong.add(type + "." + getter);
            }
        }
    }

    /** Tries the accessors on the field's own value and on another, and puts its own back. */
    private void property(String type, Object target, String field, Object other, boolean isWritable)
            throws Throwable {
        Object own = Reflect.get(target, field);
        Object kept = own instanceof List<?> items ? new ArrayList<>(items) : own;
        String setter = accessor("set", field);
        getters(type, target, field);
        if (isWritable && exists(target, setter)) {
            Reflect.call(target, setter, other);
            if (!other.equals(Reflect.get(target, field))) {
                wrong.add(type + "." + setter);
            }
        }
        Reflect.set(target, field, other);
        getters(type, target, field);
        Reflect.set(target, field, kept);
    }

    Set<String> managers() throws Throwable {
        Object board = table.track.board;
        holds("Board", board, "gameManager", table.game);
        for (Object player : table.players()) {
            if (player.getClass().getSimpleName().equals("CPU")) {
                holds("CPU", player, "boardManager", board);
            }
        }
        for (List<Object> pile : table.piles()) {
            for (Object card : pile) {
                holds("Card", card, "boardManager", board);
                holds("Card", card, "gameManager", table.game);
            }
        }
        return wrong;
    }

    private void holds(String type, Object owner, String field, Object manager) throws Throwable {
        if (Reflect.get(owner, field) != manager) {
            wrong.add(type + "." + field);
        }
    }
}
