name: 6 nimmt!
game: nimmt

submission:
  java:
    class: Card  # the work is found by the one class that needs no other
    adapter: adapter/NimmtAdapter.java
    stubs: stubs

limits: {step: 5s, memory: 256MiB}

checks:
  - {name: Quiz, points: 5, quiz: quiz.yaml, due: {before: 14d}}

  - {name: Cards, points: 10, scenarios: cards.yaml}
  - {name: Hands and play methods, points: 15, scenarios: hands.yaml}
  - {name: "Piles, scores and names", points: 10, scenarios: piles.yaml}
  - {name: The deal, points: 10, scenarios: deal.yaml}
  - {name: Stack search, points: 10, scenarios: search.yaml}
  - {name: Rounds and games, points: 30, scenarios: rounds.yaml}
  - {name: Printing, points: 5, scenarios: printing.yaml}

  - {name: Style, points: 3, lose_each: 0.25, checkstyle: {config: style.xml, files: [Card.java, Player.java, Table.java]}}
  - {name: No leftover TODO, points: 2, source: {leftover: TODO}}

  - name: No added fields or classes
    deduct: 10%  # the original course takes 50%
    structure: {types: structure.yaml, forbid: [added_fields, added_classes, changed_visibility]}
    hint: Only private methods may be added.
  - name: Main is unchanged
    deduct: 10%  # the original course takes 50%
    needs: No added fields or classes  # the two are one prohibition, which is charged once
    # With your own starter in that folder, add Card.print, Card.toString, Player.printPile and Player.getHandCard.
    source: {unchanged: Table.main, starter: starter}
  - name: No library collections
    deduct: 10%  # the original course takes 30%
    source:
      forbid:
        - java.util.Arrays
        - java.util.Collection*
        - java.util.*List
        - java.util.*Set
        - java.util.*Map
        - java.util.*Queue
        - java.util.*Deque
        - java.util.Vector
        - java.util.Stack
        - java.util.Hashtable
        - java.util.stream.*

  # To put a price on one of these, write `deduct: 5` in place of `note: true`.
  - {name: System.arraycopy, note: true, source: {forbid: java.lang.System::arraycopy}}
  - {name: Added public methods, note: true, structure: {types: structure.yaml, forbid: added_methods}}

deadline:
  # due: 2027-11-15T23:59[Asia/Hong_Kong]
  late:
    - {under: 24h, keep: 80%, round: down}
    - {under: 48h, keep: 50%, round: down}
    - {under: 72h, keep: 25%, round: down}
    - {keep: 0%}
