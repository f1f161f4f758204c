/** Stands in for a submission's Card while the adapter is compiled. */
public class Card {
    public Card(int number) {
    }
}
