import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import referee.Examples;

/**
 * Writes the calls of one example as Java. Printing, random play and rounds have none: a round
 * needs three private fields and four scripted seats, which is more than feedback has room for.
 */
final class NimmtExamples implements Examples {
    /** A fault in the deal may show at only some tables. */
    private static final int TABLES_TRIED = 500;

    /** The code for each player, in the order of the state's rows. */
    private final Map<String, String> players = new LinkedHashMap<>();
    private boolean isDealt;
    private boolean isArranged;
    private String lastOp;

    @Override
    public List<String> code(String op, List<Object> args) {
        lastOp = op;
        // An example cannot start over, since that would take Player.count back.
        boolean isFresh = players.isEmpty() && !isArranged;
        return switch (op) {
            case "new" -> isFresh ? List.of("") : null;
            case "new_table" -> isFresh ? newTable() : null;
            case "arrange" -> isFresh ? arrange((List<?>) args.get(0)) : null;
            case "get_number" -> List.of(card(args.get(0)) + ".getNumber()");
            case "get_bull_head" -> List.of(card(args.get(0)) + ".getBullHead()");
            case "card_to_string" -> List.of(card(args.get(0)) + ".toString()");
            case "new_player" -> newPlayer(args.get(0), "");
            case "new_named_player" -> newPlayer(args.get(0), quoted(args.get(1)));
            case "find_stack_to_add" -> isArranged ? List.of("table.findStackToAdd(" + card(args.get(0)) + ")") : null;
            default -> args.isEmpty() || !players.containsKey(args.get(0)) ? null : ofPlayer(op, args);
        };
    }

    private List<String> ofPlayer(String op, List<Object> args) {
        String player = players.get(args.get(0));
        if (isDealt && !op.equals("get_name") && !op.equals("get_score")) {
            return null;
        }
        return switch (op) {
            case "get_name" -> List.of(player + ".getName()");
            case "get_score" -> List.of(player + ".getScore()");
            case "get_hand_card" -> List.of(player + ".getHandCard(" + args.get(1) + ")");
            case "play_card" -> List.of(player + ".playCard()");
            case "deal_cards" -> deal(player, (List<?>) args.get(1));
            case "move_to_pile" -> moveToPile(player, (List<?>) args.get(1), args.get(2));
            default -> null;
        };
    }

    private List<String> newPlayer(Object id, String name) {
        if (isDealt || isArranged || players.containsKey(id)) {
            return null;
        }
        String player = "player" + (players.isEmpty() ? "" : players.size() + 1);
        players.put((String) id, player);
        return List.of("Player " + player + " = new Player(" + name + ");", "");
    }

    private static List<String> deal(String player, List<?> cards) {
        if (cards.size() == 1) {
            return List.of(player + ".dealCard(" + card(cards.get(0)) + ")");
        }
        return List.of("for (int n : new int[] " + braced(cards) + ") " + player + ".dealCard(new Card(n));", "");
    }

    private static List<String> moveToPile(String player, List<?> slots, Object count) {
        List<String> cards = new ArrayList<>();
        for (Object number : slots) {
            cards.add(number == null ? "null" : card(number));
        }
        return List.of(player + ".moveToPile(new Card[] " + braced(cards) + ", " + count + ")");
    }

    private List<String> newTable() {
        isDealt = true;
        for (int seat = 0; seat < CardScript.SEATS; seat++) {
            players.put(String.valueOf(seat), "players[" + seat + "]");
        }
        return List.of("Table table = new Table();", "for (int i = 0; i < " + TABLES_TRIED + "; i++) new Table();",
                "var " + field("players"), "Player[] players = (Player[]) field.get(table);", "");
    }

    private List<String> arrange(List<?> stacks) {
        isArranged = true;
        return List.of("Table table = new Table();", "Card[][] stacks = new Card[4][6];", "int[] counts = new int[4];",
                "int[][] numbers = " + braced(stacks) + ";",
                "for (int i = 0; i < 4; i++) for (int n : numbers[i]) stacks[i][counts[i]++] = new Card(n);",
                "var " + field("stacks") + " field.set(table, stacks);",
                field("stacksCount") + " field.set(table, counts);", "");
    }

    @Override
    public String isRight(String field, Object expected, Object found) {
        if (field == null) {
            return isRightResult(expected);
        }
        if (!(expected instanceof List<?> right && found instanceof List<?> wrong)) {
            return null;
        }
        int row = 0;
        for (String player : players.values()) {
            boolean differs = row < Math.min(right.size(), wrong.size())
                    && !Objects.equals(right.get(row), wrong.get(row));
            String check = differs ? isRightPlayer(field, player, right.get(row), wrong.get(row)) : null;
            if (check != null) {
                return check;
            }
            row++;
        }
        return null;
    }

    private String isRightResult(Object expected) {
        return switch (lastOp) {
            case "get_number", "get_bull_head", "get_score", "find_stack_to_add" -> "result == " + expected;
            case "card_to_string", "get_name" -> quoted(expected) + ".equals(result)";
            case "get_hand_card", "play_card" -> isCard("result", expected);
            default -> null;
        };
    }

    private String isRightPlayer(String field, String player, Object expected, Object found) {
        return switch (field) {
            case "names" -> quoted(expected) + ".equals(" + player + ".getName())";
            case "hand_sizes" -> hasSize(player, (Integer) expected, (Integer) found);
            case "hands" -> isDealt ? null : hasHand(player, (List<?>) expected, (List<?>) found);
            // A pile has no getter, so it is known by its score.
            case "piles" -> heads(expected) == heads(found) ? null : player + ".getScore() == " + heads(expected);
            default -> null;
        };
    }

    private static String hasSize(String player, int expected, int found) {
        return player + ".getHandCard(" + (found > expected ? expected + ") == null" : expected - 1 + ") != null");
    }

    private static String hasHand(String player, List<?> expected, List<?> found) {
        int at = 0;
        while (at < Math.min(expected.size(), found.size()) && expected.get(at).equals(found.get(at))) {
            at++;
        }
        String held = player + ".getHandCard(" + at + ")";
        if (at == found.size()) {
            return held + " != null";
        }
        return at == expected.size() ? held + " == null" : held + ".getNumber() == " + expected.get(at);
    }

    private static String isCard(String code, Object number) {
        return number == null ? code + " == null" : code + " != null && " + code + ".getNumber() == " + number;
    }

    private static int heads(Object pile) {
        int heads = 0;
        for (Object number : (List<?>) pile) {
            heads += SoundCard.heads((Integer) number);
        }
        return heads;
    }

    private static String field(String name) {
        return "field = Table.class.getDeclaredField(\"" + name + "\"); field.setAccessible(true);";
    }

    private static String card(Object number) {
        return "new Card(" + number + ")";
    }

    private static String braced(List<?> items) {
        return items.toString().replace('[', '{').replace(']', '}');
    }

    private static String quoted(Object text) {
        return '"' + text.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
