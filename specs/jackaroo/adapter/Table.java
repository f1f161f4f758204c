import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import referee.Reflect;
import referee.Values;

/** A student's Game, read and arranged through the Milestone 1 fields. Lists change in place. */
final class Table {
    final Object game;
    final Track track;
    final Class<?> deck;
    private AddedFields added;

    Table(Object game, Class<?> deck) throws Throwable {
        this.game = game;
        this.deck = deck;
        track = new Track(Reflect.get(game, "board"), each(players(), "colour"));
    }

    /** One field of each of several objects. */
    static <T> List<T> each(List<Object> objects, String field) throws Throwable {
        List<T> values = new ArrayList<>();
        for (Object object : objects) {
            values.add(Reflect.<T>get(object, field));
        }
        return values;
    }

    List<Object> players() throws Throwable {
        return Reflect.get(game, "players");
    }

    int activeSeat() throws Throwable {
        return Reflect.<Integer>get(game, "currentPlayerIndex");
    }

    Object active() throws Throwable {
        return players().get(activeSeat());
    }

    void setActive(int seat) throws Throwable {
        clearSelections();
        Reflect.set(game, "currentPlayerIndex", seat);
        added().followActiveSeat();
    }

    private AddedFields added() {
        if (added == null) {
            added = new AddedFields(this);
        }
        return added;
    }

    List<List<Object>> hands() throws Throwable {
        return each(players(), "hand");
    }

    List<Object> pool() throws Throwable {
        return Reflect.get(deck, "cardsPool");
    }

    List<Object> firePit() throws Throwable {
        return Reflect.get(game, "firePit");
    }

    /** Everywhere that a card can be: the pool, the fire pit, then the hands. */
    List<List<Object>> piles() throws Throwable {
        List<List<Object>> piles = new ArrayList<>(List.of(pool(), firePit()));
        piles.addAll(hands());
        return piles;
    }

    private List<Object> home(String place) throws Throwable {
        return Reflect.get(players().get(Track.SEATS.indexOf(place.charAt(0))), "marbles");
    }

    /** The marble at a place such as A5, As0 or Ah. */
    Object marble(String place) throws Throwable {
        boolean isHome = place.endsWith("h") && !home(place).isEmpty();
        Object marble = isHome ? home(place).get(0) : track.marbles().get(place);
        if (marble == null) {
            throw new Reflect.Missing("an earlier step should have left a marble on " + place
                    + ", but the board is " + track.places());
        }
        return marble;
    }

    Object card(String name) throws Throwable {
        return Cards.build(name, track.board, game);
    }

    void clearSelections() throws Throwable {
        for (Object player : players()) {
            Reflect.set(player, "selectedCard", null);
            Reflect.<List<Object>>get(player, "selectedMarbles").clear();
        }
    }

    void arrange(List<String> places) throws Throwable {
        for (Map.Entry<String, Object> out : track.marbles().entrySet()) {
            home(out.getKey()).add(out.getValue());
        }
        for (Object cell : track.cells()) {
            Reflect.set(cell, "marble", null);
        }
        for (String place : places) {
            Reflect.set(track.cell(place), "marble", home(place).remove(0));
        }
        track.setTraps(List.of());
        clearSelections();
    }

    void setHands(List<List<String>> names) throws Throwable {
        for (List<Object> hand : hands()) {
            pool().addAll(hand);
            hand.clear();
        }
        for (int seat = 0; seat < names.size(); seat++) {
            for (String name : names.get(seat)) {
                Cards.take(name, List.of(pool(), firePit()));
                hands().get(seat).add(card(name));
            }
        }
        clearSelections();
    }

    void setPool(List<String> names) throws Throwable {
        firePit().addAll(pool());
        pool().clear();
        for (String name : names) {
            Cards.take(name, List.of(firePit()));
            pool().add(card(name));
        }
    }

    /**
     * Puts a newly built card in the active hand, so that a play never depends on the loader. It
     * replaces a card of its name, or else the lowest, which goes to where a copy was taken from.
     */
    Object handOver(String name) throws Throwable {
        List<Object> hand = Reflect.get(active(), "hand");
        if (Cards.take(name, List.of(hand)) == null && !hand.isEmpty()) {
            Object lowest = hand.remove(Cards.find(hand, Cards.names(hand).get(0)));
            List<Object> source = Cards.take(name, piles());
            (source == null ? pool() : source).add(lowest);
        }
        Object card = card(name);
        hand.add(card);
        return card;
    }

    /** A null that a skipped go left in the fire pit must not be dealt, or stay in a hand. */
    void dropNullCards() throws Throwable {
        for (List<Object> pile : List.of(pool(), firePit())) {
            while (pile.contains(null)) {
                pile.remove(null);
            }
        }
        for (List<Object> hand : hands()) {
            while (hand.contains(null) && !pool().isEmpty()) {
                hand.set(hand.indexOf(null), pool().remove(0));
            }
        }
    }

    /** Every marble, trap, card and selection as it is now. */
    Snapshot snapshot() throws Throwable {
        Snapshot snapshot = new Snapshot();
        for (Object cell : track.cells()) {
            snapshot.remember(cell, "marble", "trap");
        }
        for (Object player : players()) {
            snapshot.remember(player, "hand", "marbles", "selectedCard", "selectedMarbles");
        }
        snapshot.remember(game, "firePit");
        snapshot.remember(deck, "cardsPool");
        return snapshot;
    }

    /**
     * Plays the active seat's go, after selecting the card and the marbles if a card is named. A CPU
     * ignores any selection, so a plain Player takes over its fields and its seat meanwhile.
     */
    void playAsPerson(Class<?> plain, String card, List<String> marbles) throws Throwable {
        int seat = activeSeat();
        Object seated = active();
        if (seated.getClass() == plain) {
            play(card, marbles);
            return;
        }
        Object person = Reflect.create(plain, Reflect.get(seated, "name"), Reflect.get(seated, "colour"));
        reseat(seat, seated, person);
        try {
            play(card, marbles);
        } finally {
            reseat(seat, person, seated);
        }
    }

    private void play(String card, List<String> marbles) throws Throwable {
        if (card != null) {
            Reflect.call(game, "selectCard", handOver(card));
        }
        for (String place : marbles) {
            Reflect.call(game, "selectMarble", marble(place));
        }
        Reflect.call(game, "playPlayerTurn");
    }

    private void reseat(int seat, Object from, Object to) throws Throwable {
        for (String field : List.of("hand", "marbles", "selectedCard", "selectedMarbles")) {
            Reflect.set(to, field, Reflect.get(from, field));
        }
        players().set(seat, to);
        added().replace(from, to);
    }

    List<Integer> handSizes() throws Throwable {
        return sizes(hands());
    }

    private static List<Integer> sizes(List<? extends List<?>> lists) {
        List<Integer> sizes = new ArrayList<>();
        for (List<?> list : lists) {
            sizes.add(list.size());
        }
        return sizes;
    }

    static void describePlayers(List<Object> players, Object active, Map<String, Object> state)
            throws Throwable {
        List<Integer> home = new ArrayList<>();
        List<List<String>> hands = new ArrayList<>();
        List<Character> cpus = new ArrayList<>();
        for (Object player : players) {
            if (player.getClass().getSimpleName().equals("CPU")) {
                cpus.add((char) ('A' + home.size()));
            }
            List<Object> colours = each(Reflect.get(player, "marbles"), "colour");
            home.add(Collections.frequency(colours, Reflect.get(player, "colour")));
            hands.add(Cards.names(Reflect.get(player, "hand")));
        }
        Object selected = Reflect.get(active, "selectedCard");
        state.put("home", home);
        state.put("names", each(players, "name"));
        state.put("cpus", cpus);
        state.put("colours", each(players, "colour"));
        state.put("colour_set", each(players, "colour"));
        state.put("hands", hands);
        state.put("hand_sizes", sizes(hands));
        state.put("selected_card", selected == null ? null : Cards.name(selected));
        state.put("marbles_selected", Reflect.<List<Object>>get(active, "selectedMarbles").size());
    }

    void describe(Map<String, Object> state) throws Throwable {
        describePlayers(players(), active(), state);
        List<Object> all = new ArrayList<>();
        for (List<Object> pile : piles()) {
            all.addAll(pile);
        }
        List<String> firePit = Cards.names(firePit());
        state.put("fire_pit", firePit);
        state.put("fire_pit_size", firePit.size());
        state.put("copies", Values.items(Cards.count(all, new ArrayList<>())));
        state.put("active", (char) ('A' + activeSeat()));
        state.put("turn", Reflect.get(game, "turn"));
    }
}
