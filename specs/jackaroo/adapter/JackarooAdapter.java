import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import referee.Adapter;
import referee.Examples;
import referee.Reflect;

/**
 * Jackaroo's operations on unmodified classes.
 *
 * <p>An operation with no method here, such as {@code can_play_turn}, goes straight to the Game.
 * There is no lambda in these files, since each JVM would load and generate many classes for it.
 */
public final class JackarooAdapter extends Adapter implements Examples {
    private static final Path CARD_FILE = Path.of("Cards.csv");
    private static final List<String> FIELDS = List.of("board", "home", "traps", "trap_count",
            "misplaced_traps", "split", "track_length", "normal_cells", "bases", "entries", "safe_cells",
            "zone_owners", "names", "cpus", "colours", "colour_set", "hands", "hand_sizes", "pool",
            "pool_size", "fire_pit", "fire_pit_size", "copies", "active", "turn", "selected_card",
            "marbles_selected");
    private static final int MOST_VARIETY = 4;
    /** Four outcomes of chance 1 in 12 or more all show, except about once in 10^10 runs. */
    private static final int PLAYS_TRIED = 300;
    /** Four of the 24 colour orders show, except less than once in 10^32 runs. */
    private static final int GAMES_TRIED = 40;

    private Table table;
    private Track track;
    private Class<?> deck;
    private Object lonePlayer;
    /** Made when an example is asked for, so that other runs do not load its class. */
    private Examples examples;

    /** For the host. */
    public JackarooAdapter() {
    }

    public void newGame(String part) throws Throwable {
        table = null;
        track = null;
        deck = null;
        lonePlayer = null;
        switch (part) {
            case "player" -> lonePlayer = Reflect.create(type("model.player.Player"), "Ann", "RED");
            case "board" -> {
                List<Object> colours = new ArrayList<>();
                for (String name : List.of("GREEN", "YELLOW", "RED", "BLUE")) {
                    colours.add(Reflect.get(type("model.Colour"), name));
                }
                Object board = Reflect.create(type("engine.board.Board"), new ArrayList<>(colours), null);
                track = new Track(board, colours);
            }
            case "deck" -> {
                emptyPool();
                loadCards();
            }
            default -> {
                table = anotherGame();
                track = table.track;
                game = table.game;
            }
        }
    }

    /** The pool is static, and some loaders add to it: that must cost only its own scenarios. */
    private void emptyPool() throws Throwable {
        deck = type("model.card.Deck");
        if (pool() != null) {
            pool().clear();
        }
    }

    private List<Object> pool() throws Throwable {
        return Reflect.get(deck, "cardsPool");
    }

    private Table anotherGame() throws Throwable {
        emptyPool();
        return new Table(Reflect.create(type("engine.Game"), "Ann"), deck);
    }

    @Override
    public Map<String, Object> state() throws Throwable {
        Map<String, Object> state = new LinkedHashMap<>();
        for (String field : FIELDS) {
            state.put(field, null);
        }
        if (track != null) {
            track.describe(state);
        }
        if (deck != null) {
            List<String> pool = Cards.names(pool());
            state.put("pool", pool);
            state.put("pool_size", pool.size());
        }
        if (table != null) {
            table.describe(state);
        }
        if (lonePlayer != null) {
            Table.describePlayers(List.of(lonePlayer), lonePlayer, state);
        }
        return state;
    }

    @Override
    public List<String> code(String op, List<Object> args) {
        if (examples == null) {
            try {
                examples = new JackarooExamples(type("engine.Game"));
            } catch (ClassNotFoundException absent) {
                return null;
            }
        }
        return examples.code(op, args);
    }

    @Override
    public String isRight(String field, Object expected, Object found) {
        return examples.isRight(field, expected, found);
    }

    public List<String> loadCards() throws Throwable {
        Reflect.call(deck, "loadCardPool", null, null);
        return Cards.runs(pool());
    }

    public List<String> loadRows(List<String> rows) throws Throwable {
        byte[] original = Files.readAllBytes(CARD_FILE);
        emptyPool();
        try {
            Files.write(CARD_FILE, rows);
            loadCards();
        } finally {
            Files.write(CARD_FILE, original);
        }
        List<String> cards = new ArrayList<>();
        for (Object card : pool()) {
            cards.add(Cards.inFull(card));
        }
        return cards;
    }

    public List<String> drawCards() throws Throwable {
        return Cards.names(Reflect.call(deck, "drawCards"));
    }

    public void assignTrapCell() throws Throwable {
        Reflect.call(track.board, "assignTrapCell");
    }

    public String exceptionMessage(String kind, String message) throws Throwable {
        StringBuilder name = new StringBuilder("exception.");
        for (String word : kind.split("_")) {
            name.append(Character.toUpperCase(word.charAt(0))).append(word.substring(1));
        }
        return Reflect.<Throwable>create(type(name + "Exception"), message).getMessage();
    }

    public Set<String> wrongAccessors() throws Throwable {
        return new Wiring(table).accessors();
    }

    public Set<String> wrongManagers() throws Throwable {
        return new Wiring(table).managers();
    }

    private static Object look(Table at, String field) throws Throwable {
        return switch (field) {
            case "board" -> at.track.places();
            case "traps" -> at.track.traps();
            case "hand_sizes" -> at.handSizes();
            case "fire_pit" -> Cards.names(at.firePit());
            case "colours" -> Table.each(at.players(), "colour");
            default -> {
                Map<String, Object> state = new LinkedHashMap<>();
                at.describe(state);
                yield state.get(field);
            }
        };
    }

    public int varietyOfNew(String field) throws Throwable {
        Snapshot before = table.snapshot();
        Set<Object> values = new HashSet<>();
        for (int tried = 0; tried < GAMES_TRIED && values.size() < MOST_VARIETY; tried++) {
            values.add(look(anotherGame(), field));
        }
        before.restore();
        return values.size();
    }

    public int variety(String field, String card, List<String> marbles) throws Throwable {
        Snapshot before = table.snapshot();
        Set<Object> values = new HashSet<>();
        for (int tried = 0; tried < PLAYS_TRIED && values.size() < MOST_VARIETY; tried++) {
            play(card, marbles);
            values.add(look(table, field));
            before.restore();
        }
        return values.size();
    }

    public void arrange(List<String> places) throws Throwable {
        table.arrange(places);
    }

    public void setTraps(List<Integer> cells) throws Throwable {
        track.setTraps(cells);
    }

    public void setHands(List<List<String>> hands) throws Throwable {
        table.setHands(hands);
    }

    public void setPool(List<String> cards) throws Throwable {
        table.setPool(cards);
    }

    public void setActive(String seat) throws Throwable {
        table.setActive(Track.SEATS.indexOf(seat));
    }

    public void setTurn(int turn) throws Throwable {
        Reflect.set(game, "turn", turn);
    }

    /** Through the Game, as a front end would: a card's act alone skips the two checks. */
    public void play(String card, List<String> marbles) throws Throwable {
        table.clearSelections();
        table.playAsPerson(type("model.player.Player"), card, marbles);
    }

    public void selectCard(String name) throws Throwable {
        List<Object> hand = Reflect.get(table.active(), "hand");
        int at = Cards.find(hand, name);
        Object card = at < 0 ? table.card(name) : hand.get(at);
        Reflect.call(game, "selectCard", card);
    }

    public void selectMarble(String place) throws Throwable {
        Reflect.call(game, "selectMarble", table.marble(place));
    }

    public void playPlayerTurn() throws Throwable {
        table.playAsPerson(type("model.player.Player"), null, List.of());
    }

    public void cpuPlay() throws Throwable {
        Reflect.call(game, "playPlayerTurn");
    }

    public void endPlayerTurn() throws Throwable {
        Reflect.call(game, "endPlayerTurn");
        table.dropNullCards();
    }

    private String seatFrom(String method) throws Throwable {
        Object colour = Reflect.call(game, method);
        return colour == null ? null : track.seat(colour);
    }

    public String checkWin() throws Throwable {
        return seatFrom("checkWin");
    }

    public String getActivePlayerColour() throws Throwable {
        return seatFrom("getActivePlayerColour");
    }

    public String getNextPlayerColour() throws Throwable {
        return seatFrom("getNextPlayerColour");
    }

    public List<String> getActionableMarbles() throws Throwable {
        Map<String, Object> out = track.marbles();
        List<String> places = new ArrayList<>();
        for (Object marble : Reflect.<List<Object>>call(track.board, "getActionableMarbles")) {
            String place = marble == null ? null : track.seat(Reflect.get(marble, "colour")) + "h";
            places.add(placeOf(marble, out, place));
        }
        return places;
    }

    private static String placeOf(Object marble, Map<String, Object> out, String otherwise) {
        for (Map.Entry<String, Object> entry : out.entrySet()) {
            if (entry.getValue() == marble) {
                return entry.getKey();
            }
        }
        return otherwise;
    }

    public Object getPoolSize() throws Throwable {
        return Reflect.call(deck, "getPoolSize");
    }

    public void moveBy(String place, int steps, boolean destroy) throws Throwable {
        Reflect.call(track.board, "moveBy", table.marble(place), steps, destroy);
    }

    public void discardCard(String seat) throws Throwable {
        Reflect.call(game, "discardCard", track.colour(seat));
    }

    private Object lookUp(String helper, String seat) throws Throwable {
        Object colour = seat == null ? null : track.colour(seat);
        return Reflect.call(track.board, helper, colour);
    }

    public Object getBasePosition(String seat) throws Throwable {
        return lookUp("getBasePosition", seat);
    }

    public Object getEntryPosition(String seat) throws Throwable {
        return lookUp("getEntryPosition", seat);
    }

    public String getSafeZone(String seat) throws Throwable {
        Object cells = lookUp("getSafeZone", seat);
        return cells == null ? null : track.ownerOf(cells);
    }

    public void validateDestroy(int cell) throws Throwable {
        Reflect.call(track.board, "validateDestroy", cell);
    }
}
