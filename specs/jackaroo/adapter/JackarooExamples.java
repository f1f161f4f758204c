import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import referee.Examples;

/**
 * Writes the calls of one example as Java, following the game just far enough to tell where chance
 * or an open point would decide.
 *
 * <p>The example keeps the cards that were dealt, cut to the right number. A card is built and put
 * in the hand only when it is selected.
 */
final class JackarooExamples implements Examples {
    private static final int SEATS = 4;
    private static final int HAND = 4;
    private static final int TURNS = 4;
    private static final String UNKNOWN = "?";

    /** What a play has left open. No call may follow one that has. */
    private enum Open { NOTHING, VICTIM, SAFE_CELL, FIRST_HALF }

    private enum Traps { RANDOM, TO_CLEAR, NONE, SET }

    /** Whether Game has variables of its own, which may cache what an example would replace. */
    private final boolean mayCache;
    private final Set<String> declared = new HashSet<>();
    private final List<List<String>> hands = new ArrayList<>();
    private final Set<Integer> people = new HashSet<>(Set.of(0));
    private final List<String> selectedMarbles = new ArrayList<>();
    /** The statements of the call that is being written. Null during a check, which can have none. */
    private List<String> statements;
    private List<?> arranged = List.of();
    private String selectedCard;
    private Traps traps = Traps.RANDOM;
    private Open open = Open.NOTHING;
    private int active;
    private int turn;
    private int deals;
    private boolean hasMoved;
    private boolean hasBurnt;
    private boolean mayBurnNull;

    JackarooExamples(Class<?> game) {
        mayCache = !AddedFields.variables(game).isEmpty();
    }

    @Override
    public List<String> code(String op, List<Object> args) {
        List<String> code = new ArrayList<>();
        statements = code;
        String call = open == Open.NOTHING && op.equals("new") == (deals == 0) ? call(op, args) : null;
        statements = null;
        code.add(call);
        return call == null ? null : code;
    }

    private String call(String op, List<Object> args) {
        Object first = args.isEmpty() ? null : args.get(0);
        return switch (op) {
            case "new" -> "game".equals(first) ? newGame() : null;
            case "arrange" -> arrange((List<?>) first);
            case "set_traps" -> setTraps((List<?>) first);
            case "set_hands" -> setHands((List<?>) first);
            case "set_active" -> setActive(seat(first));
            case "set_turn" -> setTurn((Integer) first);
            case "play" -> play((String) first, (List<?>) args.get(1));
            case "select_card" -> selectCard((String) first);
            case "select_marble" -> selectMarble((String) first);
            case "deselect_all" -> deselectAll();
            case "play_player_turn" -> people.contains(active) ? playSelection() : null;
            case "end_player_turn" -> endPlayerTurn();
            case "move_by" -> moveBy((String) first, (Integer) args.get(1), args.get(2));
            case "field_marble" -> fieldMarble();
            case "discard_card" -> discardCard(seat(first));
            case "edit_split_distance" -> "game.editSplitDistance(" + first + ")";
            case "can_play_turn" -> hands.get(active).size() > HAND - turn ? null : "game.canPlayTurn()";
            case "check_win" -> "game.checkWin()";
            case "get_active_player_colour" -> "game.getActivePlayerColour()";
            case "get_next_player_colour" -> "game.getNextPlayerColour()";
            default -> null;
        };
    }

    private String newGame() {
        deal();
        statements.add("var game = new Game(\"Ann\");");
        return "";
    }

    private void deal() {
        deals++;
        hands.clear();
        for (int seat = 0; seat < SEATS; seat++) {
            hands.add(unknown(HAND));
        }
    }

    private String arrange(List<?> places) {
        if (hasMoved || !arranged.isEmpty()) {
            return null;
        }
        clearSelection();
        for (Object place : places) {
            statements.add(cell((String) place) + ".setMarble(" + player(seat(place)) + ".getMarbles().remove(0));");
        }
        arranged = places;
        traps = Traps.TO_CLEAR;
        return "";
    }

    private String setTraps(List<?> cells) {
        if (cells.isEmpty()) {
            statements.add("for (var cell : " + track() + ") cell.setTrap(false);");
        } else {
            String isTrap = cells.size() == 1 ? "i == " + cells.get(0)
                    : "java.util.List.of(" + joined(cells) + ").contains(i)";
            statements.add("for (int i = 0; i < 100; i++) " + track() + ".get(i).setTrap(" + isTrap + ");");
        }
        traps = cells.isEmpty() ? Traps.NONE : Traps.SET;
        return "";
    }

    private String setHands(List<?> wanted) {
        if (hasBurnt) {
            return null;
        }
        clearSelection();
        for (int seat = 0; seat < SEATS; seat++) {
            List<String> hand = new ArrayList<>();
            for (Object name : (List<?>) wanted.get(seat)) {
                hand.add((String) name);
            }
            int size = hands.set(seat, hand).size();
            if (hand.size() > size) {
                return null;
            } else if (hand.size() < size) {
                String spare = hand.isEmpty() ? "" : ".subList(" + hand.size() + ", " + size + ")";
                statements.add(player(seat) + ".getHand()" + spare + ".clear();");
            }
        }
        return "";
    }

    private String setActive(int seat) {
        clearSelection();
        if (seat == active) {
            return "";
        }
        active = seat;
        return mayCache ? null : field("seat", "currentPlayerIndex") + ".set(game, " + seat + ")";
    }

    private String setTurn(int wanted) {
        turn = wanted;
        return field("turn", "turn") + ".set(game, " + wanted + ")";
    }

    private String play(String card, List<?> places) {
        // A third marble is refused before the call whose outcome counts.
        if (places.size() > 2 || hands.get(active).isEmpty()) {
            return null;
        }
        clearSelection();
        if (!people.contains(active) && !seatPerson()) {
            return null;
        }
        if (!hands.get(active).contains(card)) {
            hands.set(active, unknown(hands.get(active).size()));
            hands.get(active).set(0, card);
        }
        if (!places.isEmpty() && traps == Traps.TO_CLEAR) {
            setTraps(List.of());
        }
        statements.add(selectCard(card) + ";");
        for (Object place : places) {
            statements.add(selectMarble((String) place) + ";");
        }
        return playSelection();
    }

    /** A CPU ignores any selection, so a plain Player takes its seat. False if none can. */
    private boolean seatPerson() {
        if (mayCache) {
            return false;
        }
        String cpu = player(active);
        String person = "player" + Track.SEATS.charAt(active);
        statements.add("var " + person + " = new model.player.Player(\"Bo\", " + cpu + ".getColour());");
        if (hasMoved) {
            statements.add(person + ".getMarbles().subList(" + cpu + ".getMarbles().size(), 4).clear();");
        } else {
            for (Object place : arranged) {
                if (seat(place) == active) {
                    statements.add(person + ".getMarbles().remove(0);");
                }
            }
        }
        statements.add(person + ".setHand(" + cpu + ".getHand());");
        statements.add(players() + ".set(" + active + ", " + person + ");");
        people.add(active);
        return true;
    }

    private String selectCard(String name) {
        List<String> hand = hands.get(active);
        if (hand.contains(name)) {
            statements.add(player(active) + ".getHand().set(0, " + card(name) + ");");
            selectedCard = name;
        } else if (hand.contains(UNKNOWN) || declared.contains(name)) {
            return null;
        }
        return "game.selectCard(" + card(name) + ")";
    }

    private String selectMarble(String place) {
        if (selectedMarbles.size() == 2 && selectedMarbles.contains(place)) {
            return null;
        }
        if (selectedMarbles.size() < 2 && !selectedMarbles.contains(place)) {
            selectedMarbles.add(place);
        }
        return "game.selectMarble(" + marble(place) + ")";
    }

    private String deselectAll() {
        selectedCard = null;
        selectedMarbles.clear();
        return "game.deselectAll()";
    }

    private void clearSelection() {
        if (selectedCard != null || !selectedMarbles.isEmpty()) {
            statements.add(deselectAll() + ";");
        }
    }

    private String playSelection() {
        int marbles = selectedMarbles.size();
        if (marbles == 0 && "ten".equals(selectedCard)) {
            discard((active + 1) % SEATS);
        } else if (marbles == 0 && "queen".equals(selectedCard)) {
            Set<Boolean> areEmpty = new HashSet<>();
            for (int ahead = 1; ahead < SEATS; ahead++) {
                areEmpty.add(hands.get((active + ahead) % SEATS).isEmpty());
            }
            if (areEmpty.size() > 1) {
                return null;
            }
            open = Open.VICTIM;
        } else if (marbles == 1 && "saver".equals(selectedCard)) {
            open = Open.SAFE_CELL;
        } else if (marbles == 2 && "seven".equals(selectedCard)) {
            if (traps == Traps.SET) {
                return null;
            }
            open = Open.FIRST_HALF;
        }
        hasMoved = true;
        return marbles == 0 || selectedCard == null || knowsTraps() ? "game.playPlayerTurn()" : null;
    }

    /** Whether the traps are known for a move that is about to be made. One that it springs is drawn again. */
    private boolean knowsTraps() {
        if (traps == Traps.TO_CLEAR) {
            setTraps(List.of());
        }
        boolean areKnown = traps != Traps.RANDOM;
        traps = traps == Traps.SET ? Traps.RANDOM : traps;
        return areKnown;
    }

    private String moveBy(String place, int steps, Object destroy) {
        hasMoved = true;
        boolean isRuled = steps > 0 || steps == -4;
        if (!isRuled || !knowsTraps()) {
            return null;
        }
        return board() + ".moveBy(" + marble(place) + ", " + steps + ", " + destroy + ")";
    }

    private String fieldMarble() {
        hasMoved = true;
        return "game.fieldMarble()";
    }

    private String discardCard(int seat) {
        discard(seat);
        return "game.discardCard(" + player(seat) + ".getColour())";
    }

    private void discard(int seat) {
        List<String> hand = hands.get(seat);
        hasBurnt = true;
        if (new HashSet<>(hand).size() == 1) {
            hand.remove(0);
        } else if (!hand.isEmpty()) {
            hands.set(seat, unknown(hand.size() - 1));
        }
    }

    private String endPlayerTurn() {
        // The check that may follow cannot declare it, and these are the goes that end in a wrong turn.
        if (selectedCard == null || active == SEATS - 1) {
            field("turn", "turn");
        }
        hasBurnt = true;
        mayBurnNull |= selectedCard == null;
        hands.get(active).remove(selectedCard);
        deselectAll();
        active = (active + 1) % SEATS;
        if (active == 0 && ++turn == TURNS) {
            turn = 0;
            deal();
        }
        // The example's pool is not the scenario's, which would show once it ran short.
        return deals > 2 ? null : "game.endPlayerTurn()";
    }

    @Override
    public String isRight(String field, Object expected, Object found) {
        if (field == null) {
            return "result == " + (expected instanceof String ? player(seat(expected)) + ".getColour()" : expected);
        }
        return switch (field) {
            case "board" -> hasBoard((List<?>) expected, (List<?>) found);
            case "home" -> open == Open.FIRST_HALF ? null : hasSizes("getMarbles", expected, found);
            case "hands", "hand_sizes" -> open == Open.VICTIM ? null : hasSizes("getHand", expected, found);
            case "fire_pit", "fire_pit_size" -> size(expected) == size(found) ? null : "game.getFirePit()"
                    + (mayBurnNull ? ".stream().filter(card -> card != null).count()" : ".size()")
                    + " == " + size(expected);
            case "active" -> "game.getActivePlayerColour() == " + player(seat(expected)) + ".getColour()";
            case "turn" -> declared.contains("turn") ? "turn.getInt(game) == " + expected : null;
            case "split" -> board() + ".getSplitDistance() == " + expected;
            case "selected_card" -> expected == null || declared.contains(expected)
                    ? player(active) + ".getSelectedCard() == " + expected : null;
            default -> null;
        };
    }

    /** About one cell that differs: by choice, one that lacks its marble. */
    private String hasBoard(List<?> expected, List<?> found) {
        // A second marble that is still in its place means that the split was refused.
        String second = open == Open.FIRST_HALF ? selectedMarbles.get(1) : null;
        if (second != null && (expected.contains(second) || second.endsWith("h"))) {
            return null;
        }
        for (Object item : expected) {
            String place = (String) item;
            if (!found.contains(place) && isSure(place)) {
                return isTaken(place, found)
                        ? marble(place) + ".getColour() == " + player(seat(place)) + ".getColour()"
                        : marble(place) + " != null";
            }
        }
        for (Object item : found) {
            String place = (String) item;
            if (isSure(place) && !isTaken(place, expected)) {
                return marble(place) + " == null";
            }
        }
        return null;
    }

    private boolean isSure(String place) {
        return place.matches(open == Open.SAFE_CELL ? "[A-D]\\d+" : "[A-D]s?\\d+");
    }

    /** Whether any of the marbles is on the cell of this place. */
    private static boolean isTaken(String place, List<?> marbles) {
        for (Object marble : marbles) {
            if (place.charAt(1) == 's' ? marble.equals(place) : ((String) marble).matches("." + place.substring(1))) {
                return true;
            }
        }
        return false;
    }

    private String hasSizes(String getter, Object expected, Object found) {
        for (int seat = 0; seat < SEATS; seat++) {
            int size = size(((List<?>) expected).get(seat));
            if (size != size(((List<?>) found).get(seat))) {
                return player(seat) + "." + getter + "().size() == " + size;
            }
        }
        return null;
    }

    /** A variable, declared at its first use. A check that is the first gets the value itself. */
    private String variable(String name, String value) {
        if (statements != null && declared.add(name)) {
            statements.add("var " + name + " = " + value + ";");
        }
        return declared.contains(name) ? name : value;
    }

    private String field(String variable, String name) {
        if (declared.add(variable)) {
            statements.add("var " + variable + " = Game.class.getDeclaredField(\"" + name + "\"); "
                    + variable + ".setAccessible(true);");
        }
        return variable;
    }

    private String board() {
        return variable("board", "game.getBoard()");
    }

    private String track() {
        return variable("track", board() + ".getTrack()");
    }

    private String players() {
        return variable("players", "game.getPlayers()");
    }

    private String player(int seat) {
        return players() + ".get(" + seat + ")";
    }

    private String cell(String place) {
        return place.charAt(1) == 's'
                ? board() + ".getSafeZones().get(" + seat(place) + ").getCells().get(" + place.substring(2) + ")"
                : track() + ".get(" + place.substring(1) + ")";
    }

    private String marble(String place) {
        return place.endsWith("h") ? player(seat(place)) + ".getMarbles().get(0)" : cell(place) + ".getMarble()";
    }

    private String card(String name) {
        String title = Character.toUpperCase(name.charAt(0)) + name.substring(1);
        String managers = board() + ", game)";
        if (Cards.WILD.contains(name)) {
            return variable(name, "new model.card.wild." + title + "(\"Marble" + title + "\", \"\", " + managers);
        }
        boolean isPlain = Cards.PLAIN.contains(name);
        String rank = isPlain ? Cards.NAMES.indexOf(name) + 1 + ", " : "";
        return variable(name, "new model.card.standard." + (isPlain ? "Standard" : title)
                + "(\"" + title + "\", \"\", " + rank + "model.card.standard.Suit.SPADE, " + managers);
    }

    /** Of a seat's letter, or of a place. */
    private static int seat(Object text) {
        return Track.SEATS.indexOf(((String) text).charAt(0));
    }

    private static int size(Object listOrCount) {
        return listOrCount instanceof List<?> list ? list.size() : (Integer) listOrCount;
    }

    private static List<String> unknown(int cards) {
        return new ArrayList<>(Collections.nCopies(cards, UNKNOWN));
    }

    private static String joined(List<?> items) {
        String all = items.toString();
        return all.substring(1, all.length() - 1);
    }
}
