import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import referee.Adapter;
import referee.Examples;
import referee.Reflect;

/** The operations of 6 nimmt! on a submission's Card, Player and Table. */
public final class NimmtAdapter extends Adapter implements Examples {
    private static final int HIGHEST_CARD = 104;
    private static final int FULL_STACK = 5;
    private static final int SURVEYED_DEALS = 100;
    private static final int SURVEYED_PLAYS = 500;

    /** The players on their own, or the seats by number. */
    private final Map<String, Object> players = new LinkedHashMap<>();
    private final List<Integer> played = new ArrayList<>();
    private final List<List<Integer>> pilesShown = new ArrayList<>();
    private final Set<Integer> handShown = new LinkedHashSet<>();
    private Object table;
    private CardScript script;
    private int tablesShown;
    /** How much of this operation's printing belongs to earlier rounds. */
    private int printedEarlier;
    /** Player.count before any player was made. */
    private Object firstCount;
    /** Made when an example is asked for, so that other runs do not load its class. */
    private Examples examples;

    public void newGame() throws Throwable {
        players.clear();
        played.clear();
        pilesShown.clear();
        handShown.clear();
        table = null;
        tablesShown = 0;
        if (firstCount != null) {
            Reflect.set(type("Player"), "count", firstCount);
        }
    }

    public Object getNumber(int number) throws Throwable {
        return Reflect.call(Reflect.create(type("Card"), number), "getNumber");
    }

    public Object getBullHead(int number) throws Throwable {
        return Reflect.call(Reflect.create(type("Card"), number), "getBullHead");
    }

    public Object cardToString(int number) throws Throwable {
        return Reflect.call(Reflect.create(type("Card"), number), "toString");
    }

    public void newPlayer(String id) throws Throwable {
        players.put(id, Reflect.create(playerClass()));
    }

    public void newNamedPlayer(String id, String name) throws Throwable {
        players.put(id, Reflect.create(playerClass(), name));
    }

    public Object getName(String id) throws Throwable {
        return Reflect.call(player(id), "getName");
    }

    public void dealCards(String id, List<Integer> cards) throws Throwable {
        deal(player(id), cards);
    }

    public Integer getHandCard(String id, int index) throws Throwable {
        return HeldCards.number(Reflect.call(player(id), "getHandCard", index));
    }

    public Integer playCard(String id) throws Throwable {
        Integer card = play(id, "playCard");
        handShown.clear();
        handShown.addAll(PrintedCards.all(printed()));
        return card;
    }

    public Integer playCardRandomly(String id) throws Throwable {
        return play(id, "playCardRandomly");
    }

    public List<Integer> playOut(String id) throws Throwable {
        List<Integer> cards = new ArrayList<>();
        for (int left = HeldCards.hand(player(id)).size(); left > 0; left--) {
            cards.add(playCardRandomly(id));
        }
        return cards;
    }

    /** The counter is put back, since these players are no part of the scenario. */
    public Set<Integer> surveyRandomPlay(List<Integer> hand) throws Throwable {
        Object count = count();
        Set<Integer> cards = new TreeSet<>(Comparator.nullsLast(Integer::compare));
        for (int tries = 0; tries < SURVEYED_PLAYS; tries++) {
            Object player = Reflect.create(playerClass());
            deal(player, hand);
            cards.add(HeldCards.number(Reflect.call(player, "playCardRandomly")));
        }
        restore(count);
        return cards;
    }

    public List<Integer> moveToPile(String id, List<Integer> numbers, int count) throws Throwable {
        Card[] slots = new Card[numbers.size()];
        for (int at = 0; at < slots.length; at++) {
            slots[at] = SoundCard.of(numbers.get(at));
        }
        Reflect.call(player(id), "moveToPile", slots, count);
        List<Integer> left = new ArrayList<>();
        for (Card slot : slots) {
            left.add(HeldCards.number(slot));
        }
        return left;
    }

    public Object getScore(String id) throws Throwable {
        return Reflect.call(player(id), "getScore");
    }

    public List<Integer> printPile(String id) throws Throwable {
        Reflect.call(player(id), "printPile");
        return PrintedCards.all(printed());
    }

    public void newTable() throws Throwable {
        newGame();
        playerClass();
        sitAt(Reflect.create(type("Table")));
    }

    public List<Integer> surveyDeals() throws Throwable {
        Object count = count();
        List<Integer> dealt = new ArrayList<>();
        for (int deals = 0; deals < SURVEYED_DEALS; deals++) {
            Object surveyed = Reflect.create(type("Table"));
            dealt.addAll(new LinkedHashSet<>(HeldCards.all(surveyed, HeldCards.seats(surveyed))));
        }
        restore(count);
        List<Integer> cards = deck();
        cards.removeIf(card -> Collections.frequency(dealt, card) % SURVEYED_DEALS != 0);
        return cards;
    }

    public void arrange(List<List<Integer>> stacks) throws Throwable {
        newGame();
        playerClass();
        script = new CardScript(this::openRound);
        Player[] seats = new Player[CardScript.SEATS];
        for (int seat = 0; seat < seats.length; seat++) {
            seats[seat] = ScriptedSeat.at(seat, script);
        }
        sitAt(ArrangedTable.of(stacks, seats));
    }

    public Object findStackToAdd(int number) throws Throwable {
        return Reflect.call(table, "findStackToAdd", SoundCard.of(number));
    }

    public List<List<Integer>> printTable() throws Throwable {
        Reflect.call(table, "print");
        return PrintedCards.rows(printed());
    }

    public void round(List<Integer> cards) throws Throwable {
        ((ArrangedTable) table).forgivesPrinting = true;
        try {
            runScript(List.of(cards));
        } catch (CardScript.Over expected) {
            return;
        } finally {
            ((ArrangedTable) table).forgivesPrinting = false;
        }
    }

    public List<String> playGame(List<List<Integer>> rounds) throws Throwable {
        runScript(rounds);
        return readReport();
    }

    public List<String> runApp() throws Throwable {
        Reflect.call(table, "runApp");
        return readReport();
    }

    @Override
    public Map<String, Object> state() throws Throwable {
        List<List<Integer>> stacks = HeldCards.stacks(table);
        List<List<Integer>> hands = new ArrayList<>();
        List<List<Integer>> piles = new ArrayList<>();
        List<Object> names = new ArrayList<>();
        for (Object player : players.values()) {
            hands.add(HeldCards.hand(player));
            piles.add(HeldCards.pile(player));
            names.add(name(player));
        }
        List<Integer> stackSizes = sizes(stacks);
        boolean sizesAreLegal = true;
        for (int size : stackSizes) {
            sizesAreLegal &= size >= 1 && size <= FULL_STACK;
        }
        Map<String, Object> state = new LinkedHashMap<>();
        state.put("stacks", stacks);
        state.put("hands", hands);
        state.put("piles", piles);
        state.put("played", played);
        state.put("names", names);
        state.put("stack_sizes", stackSizes);
        state.put("hand_sizes", sizes(hands));
        state.put("stacks_legal", sizesAreLegal && areAscending(stacks));
        state.put("hands_ascending", areAscending(hands));
        state.put("hand_shown", handShown);
        state.put("tables_shown", tablesShown);
        state.put("piles_shown", pilesShown);
        return state;
    }

    @Override
    public List<String> code(String op, List<Object> args) {
        if (examples == null) {
            examples = new NimmtExamples();
        }
        return examples.code(op, args);
    }

    @Override
    public String isRight(String field, Object expected, Object found) {
        return examples.isRight(field, expected, found);
    }

    private Object player(String id) {
        if (players.get(id) == null) {
            throw new IllegalStateException("the table has no player in seat " + id);
        }
        return players.get(id);
    }

    /** Notes the counter's first value on the way. */
    private Class<?> playerClass() throws Throwable {
        if (firstCount == null) {
            firstCount = count();
        }
        return type("Player");
    }

    /** Null if the submission has no such static field. */
    private Object count() throws Throwable {
        try {
            return Reflect.get(type("Player"), "count");
        } catch (Reflect.Missing | NullPointerException absent) {
            return null;
        }
    }

    private void restore(Object count) throws Throwable {
        if (count != null) {
            Reflect.set(type("Player"), "count", count);
        }
    }

    private void sitAt(Object made) throws Throwable {
        table = made;
        for (Object seat : HeldCards.seats(table)) {
            players.put(String.valueOf(players.size()), seat);
        }
    }

    private Integer play(String id, String method) throws Throwable {
        Integer card = HeldCards.number(Reflect.call(player(id), method));
        played.add(card);
        return card;
    }

    private void runScript(List<List<Integer>> rounds) throws Throwable {
        List<Integer> spare = deck();
        spare.removeAll(HeldCards.all(table, players.values()));
        spare.removeAll(rounds.get(0));
        script.load(rounds, spare);
        printedEarlier = 0;
        Reflect.call(table, "runApp");
    }

    private void openRound() {
        String printed = printed();
        List<List<Integer>> rows = PrintedCards.rows(printed.substring(Math.min(printedEarlier, printed.length())));
        printedEarlier = printed.length();
        try {
            tablesShown += rows.containsAll(HeldCards.stacks(table)) ? 1 : 0;
        } catch (Throwable unreadable) {
            throw new Reflect.Missing("the stacks of Table cannot be read: " + unreadable);
        }
    }

    private List<String> readReport() {
        String printed = printed();
        List<String> lines = new ArrayList<>();
        for (MatchResult score : PrintedCards.scores(printed)) {
            lines.add(score.group());
            pilesShown.add(PrintedCards.pileUnder(score, printed));
        }
        return lines;
    }

    private static void deal(Object player, List<Integer> cards) throws Throwable {
        for (Integer number : cards) {
            Reflect.call(player, "dealCard", SoundCard.of(number));
        }
    }

    private static Object name(Object player) throws Throwable {
        if (player instanceof ScriptedSeat seat) {
            return seat.getName();
        }
        return player != null && Reflect.has(player, "name") ? Reflect.get(player, "name") : null;
    }

    private static List<Integer> deck() {
        List<Integer> cards = new ArrayList<>();
        for (int number = 1; number <= HIGHEST_CARD; number++) {
            cards.add(number);
        }
        return cards;
    }

    private static List<Integer> sizes(List<List<Integer>> rows) {
        List<Integer> sizes = new ArrayList<>();
        for (List<Integer> row : rows) {
            sizes.add(row.size());
        }
        return sizes;
    }

    private static boolean areAscending(List<List<Integer>> rows) {
        for (List<Integer> row : rows) {
            for (int at = 1; at < row.size(); at++) {
                if (row.get(at - 1) > row.get(at)) {
                    return false;
                }
            }
        }
        return true;
    }
}
