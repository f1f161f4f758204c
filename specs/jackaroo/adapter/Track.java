import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import referee.Reflect;

/** A student's Board, read and arranged through its fields, with seats in place of colours. */
final class Track {
    static final String SEATS = "ABCD";

    final Object board;
    private final List<Object> colours;

    /** The colours are in seat order. */
    Track(Object board, List<Object> colours) {
        this.board = board;
        this.colours = colours;
    }

    String seat(Object colour) {
        int at = colours.indexOf(colour);
        return at < 0 || at >= SEATS.length() ? "?" : SEATS.substring(at, at + 1);
    }

    Object colour(String seat) {
        return colours.get(SEATS.indexOf(seat.charAt(0)));
    }

    private List<Object> ring() throws Throwable {
        return Reflect.get(board, "track");
    }

    private List<Object> zones() throws Throwable {
        return Reflect.get(board, "safeZones");
    }

    List<Object> cells() throws Throwable {
        List<Object> cells = new ArrayList<>(ring());
        for (Object zone : zones()) {
            cells.addAll(Reflect.<List<Object>>get(zone, "cells"));
        }
        return cells;
    }

    /** The cell of a place such as A5 or As0. */
    Object cell(String place) throws Throwable {
        if (place.charAt(1) != 's') {
            return ring().get(Integer.parseInt(place.substring(1)));
        }
        for (Object zone : zones()) {
            if (Reflect.get(zone, "colour") == colour(place)) {
                return Reflect.<List<Object>>get(zone, "cells").get(place.charAt(2) - '0');
            }
        }
        throw new Reflect.Missing("Board has no safe zone of the colour of seat " + place.charAt(0));
    }

    /** The seat whose safe zone has these cells. */
    String ownerOf(Object cells) throws Throwable {
        for (Object zone : zones()) {
            if (cells.equals(Reflect.get(zone, "cells"))) {
                return seat(Reflect.get(zone, "colour"));
            }
        }
        return "?";
    }

    /** The marbles that are out, by place. One in another seat's safe zone reads like "Bs0@A". */
    Map<String, Object> marbles() throws Throwable {
        Map<String, Object> marbles = new LinkedHashMap<>();
        collect(ring(), null, marbles);
        for (Object zone : zones()) {
            collect(Reflect.get(zone, "cells"), seat(Reflect.get(zone, "colour")), marbles);
        }
        return marbles;
    }

    private void collect(List<Object> cells, String zone, Map<String, Object> marbles) throws Throwable {
        for (int at = 0; at < cells.size(); at++) {
            Object marble = Reflect.get(cells.get(at), "marble");
            if (marble != null) {
                String seat = seat(Reflect.get(marble, "colour"));
                String stray = zone == null || zone.equals(seat) ? "" : "@" + zone;
                marbles.put(seat + (zone == null ? "" : "s") + at + stray, marble);
            }
        }
    }

    /** By seat, then along the track. */
    List<String> places() throws Throwable {
        List<String> places = new ArrayList<>();
        for (String place : marbles().keySet()) {
            int at = places.size();
            while (at > 0 && places.get(at - 1).charAt(0) > place.charAt(0)) {
                at--;
            }
            places.add(at, place);
        }
        return places;
    }

    List<Integer> traps() throws Throwable {
        List<Integer> traps = new ArrayList<>();
        List<Object> ring = ring();
        for (int at = 0; at < ring.size(); at++) {
            if (Reflect.<Boolean>get(ring.get(at), "trap")) {
                traps.add(at);
            }
        }
        return traps;
    }

    void setTraps(List<Integer> traps) throws Throwable {
        List<Object> cells = cells();
        for (int at = 0; at < cells.size(); at++) {
            Reflect.set(cells.get(at), "trap", traps.contains(at));
        }
    }

    private static List<Integer> ofType(String type, List<Object> cells) throws Throwable {
        List<Integer> found = new ArrayList<>();
        for (int at = 0; at < cells.size(); at++) {
            Enum<?> own = Reflect.get(cells.get(at), "cellType");
            if (own != null && own.name().equals(type)) {
                found.add(at);
            }
        }
        return found;
    }

    void describe(Map<String, Object> state) throws Throwable {
        List<Integer> normal = ofType("NORMAL", ring());
        List<Integer> traps = traps();
        int all = 0;
        for (Object cell : cells()) {
            all += Reflect.<Boolean>get(cell, "trap") ? 1 : 0;
        }
        List<Integer> safeCells = new ArrayList<>();
        List<String> owners = new ArrayList<>();
        for (Object zone : zones()) {
            safeCells.add(ofType("SAFE", Reflect.get(zone, "cells")).size());
            owners.add(seat(Reflect.get(zone, "colour")));
        }
        int misplaced = all;
        for (Integer trap : traps) {
            misplaced -= normal.contains(trap) ? 1 : 0;
        }
        state.put("board", places());
        state.put("traps", traps);
        state.put("trap_count", all);
        state.put("misplaced_traps", misplaced);
        state.put("split", Reflect.get(board, "splitDistance"));
        state.put("track_length", ring().size());
        state.put("normal_cells", normal.size());
        state.put("bases", ofType("BASE", ring()));
        state.put("entries", ofType("ENTRY", ring()));
        state.put("safe_cells", safeCells);
        state.put("zone_owners", owners);
    }
}
