# Cards with a rule of their own override a check, and the others leave it alone.
types:
  class model.card.standard.Standard:
    - no validateMarbleSize
    - no validateMarbleColours
  class model.card.standard.Ace:
    - public boolean validateMarbleSize(ArrayList<Marble>)
    - no validateMarbleColours
  class model.card.standard.Four:
    - no validateMarbleSize
    - no validateMarbleColours
  class model.card.standard.Five:
    - no validateMarbleSize
    - public boolean validateMarbleColours(ArrayList<Marble>)
  class model.card.standard.Seven:
    - public boolean validateMarbleSize(ArrayList<Marble>)
    - no validateMarbleColours
  class model.card.standard.Ten:
    - public boolean validateMarbleSize(ArrayList<Marble>)
    - no validateMarbleColours
  class model.card.standard.Jack:
    - public boolean validateMarbleSize(ArrayList<Marble>)
    - public boolean validateMarbleColours(ArrayList<Marble>)
  class model.card.standard.Queen:
    - public boolean validateMarbleSize(ArrayList<Marble>)
    - no validateMarbleColours
  class model.card.standard.King:
    - public boolean validateMarbleSize(ArrayList<Marble>)
    - no validateMarbleColours
  abstract class model.card.wild.Wild:
    - no validateMarbleSize
    - no validateMarbleColours
  class model.card.wild.Burner:
    - no validateMarbleSize
    - public boolean validateMarbleColours(ArrayList<Marble>)
  class model.card.wild.Saver:
    - no validateMarbleSize
    - no validateMarbleColours
