import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds cards and scores in what a submission prints. The wording around them is free. */
final class PrintedCards {
    private static final Pattern CARD = Pattern.compile("(\\d{1,9})\\(\\d+\\)");
    private static final Pattern NUMBER = Pattern.compile("(\\d{1,9})");
    /** Includes the card before a computer's name, so that a pile which does not end its line is seen. */
    private static final Pattern SCORE =
            Pattern.compile("(Kevin|(\\d{1,3}\\(\\d\\))?Computer #\\d+) has a score of -?\\d+");

    private PrintedCards() {
    }

    /** The cards of each line that has any: written like 55(7), or else as numbers after a colon. */
    static List<List<Integer>> rows(String text) {
        boolean hasHeads = CARD.matcher(text).find();
        List<List<Integer>> rows = new ArrayList<>();
        for (String line : text.split("\\R")) {
            int colon = line.lastIndexOf(':');
            List<Integer> row = hasHeads ? find(CARD, line) : find(NUMBER, colon < 0 ? "" : line.substring(colon));
            if (!row.isEmpty()) {
                rows.add(row);
            }
        }
        return rows;
    }

    static List<Integer> all(String text) {
        List<Integer> cards = new ArrayList<>();
        for (List<Integer> row : rows(text)) {
            cards.addAll(row);
        }
        return cards;
    }

    /** The last score line of each seat: a table may also show scores as it goes. */
    static List<MatchResult> scores(String text) {
        List<MatchResult> scores = new ArrayList<>();
        for (Matcher score = SCORE.matcher(text); score.find();) {
            scores.add(score.toMatchResult());
        }
        return scores.subList(Math.max(0, scores.size() - CardScript.SEATS), scores.size());
    }

    /** The cards on the line below a score. */
    static List<Integer> pileUnder(MatchResult score, String text) {
        String[] lines = text.substring(score.end()).split("\\R", 3);
        return find(CARD, lines.length > 1 ? lines[1] : "");
    }

    private static List<Integer> find(Pattern pattern, String line) {
        List<Integer> numbers = new ArrayList<>();
        for (Matcher number = pattern.matcher(line); number.find();) {
            numbers.add(Integer.valueOf(number.group(1)));
        }
        return numbers;
    }
}
