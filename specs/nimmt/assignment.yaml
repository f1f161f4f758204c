name: 6 nimmt!
game: nimmt

submission:
  java:
    class: Card  # the work is found by the one class that needs no other
    adapter: adapter/NimmtAdapter.java
    stubs: stubs

limits: {step: 5s, memory: 256MiB}

checks:
  - {name: Cards, points: 10, scenarios: cards.yaml}
  - {name: Hands and play methods, points: 15, scenarios: hands.yaml}
  - {name: "Piles, scores and names", points: 10, scenarios: piles.yaml}
  - {name: The deal, points: 10, scenarios: deal.yaml}
  - {name: Stack search, points: 10, scenarios: search.yaml}
  - {name: Rounds and games, points: 30, scenarios: rounds.yaml}
  - {name: Printing, points: 5, scenarios: printing.yaml}
