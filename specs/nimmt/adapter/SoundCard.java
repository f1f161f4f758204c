import referee.Reflect;

/** A card that is right whatever Card does, so that a fault there costs only Card's own marks. */
final class SoundCard extends Card {
    private int face;

    private SoundCard(int number) {
        super(number);
    }

    /** Null for an empty slot. */
    static Card of(Integer number) throws Throwable {
        if (number == null) {
            return null;
        }
        SoundCard card;
        try {
            card = new SoundCard(number);
        } catch (RuntimeException broken) {
            card = Reflect.allocate(SoundCard.class);
        }
        card.face = number;
        if (Reflect.has(card, "number") && Reflect.has(card, "bullHead")) {
            Reflect.set(card, "number", number);
            Reflect.set(card, "bullHead", card.getBullHead());
        }
        return card;
    }

    public int getNumber() {
        return face;
    }

    public int getBullHead() {
        return heads(face);
    }

    static int heads(int face) {
        return face == 55 ? 7 : face % 11 == 0 ? 5 : face % 10 == 0 ? 3 : face % 5 == 0 ? 2 : 1;
    }
}
