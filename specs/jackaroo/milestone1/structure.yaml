# The 37 types of Milestone 1. Other types, fields and methods are allowed.
types:
  public enum model.Colour: [RED, GREEN, BLUE, YELLOW]
  public enum engine.board.CellType: [NORMAL, SAFE, BASE, ENTRY]
  public enum model.card.standard.Suit: [HEART, DIAMOND, SPADE, CLUB]

  public interface engine.GameManager:
  public interface engine.board.BoardManager:
    - int getSplitDistance()

  public class engine.Game implements GameManager:
    - public Game(String playerName) throws IOException
    - private final Board board {get, no set}
    - private final ArrayList<Player> players {get, no set}
    - private final ArrayList<Card> firePit {get, no set}
    - private non-final int currentPlayerIndex {no get, no set}
    - private non-final int turn {no get, no set}

  public class engine.board.Board implements BoardManager:
    - public Board(ArrayList<Colour> colourOrder, GameManager)
    - private final GameManager gameManager {no get, no set}
    - private final ArrayList<Cell> track {get, no set}
    - private final ArrayList<SafeZone> safeZones {get, no set}
    - private int splitDistance {get, set}
    - private void assignTrapCell()

  public class engine.board.Cell:
    - public Cell(CellType)
    - private Marble marble {get, set}
    - private CellType cellType {get, set}
    - private boolean trap {get, set}

  public class engine.board.SafeZone:
    - public SafeZone(Colour)
    - private final Colour colour {get, no set}
    - private final ArrayList<Cell> cells {get, no set}

  public class model.player.Marble:
    - public Marble(Colour)
    - private final Colour colour {get, no set}

  public class model.player.Player:
    - public Player(String name, Colour)
    - private final String name {get, no set}
    - private final Colour colour {get, no set}
    - private ArrayList<Card> hand {get, set}
    - private final ArrayList<Marble> marbles {get, no set}
    - private Card selectedCard {get, no set}
    - private final ArrayList<Marble> selectedMarbles {no get, no set}

  public class model.player.CPU extends Player:
    - public CPU(String name, Colour, BoardManager)
    - private final BoardManager boardManager {no get, no set}

  public class model.card.Deck:
    - private static final String CARDS_FILE = "Cards.csv" {no get, no set}
    - private static ArrayList<Card> cardsPool {no get, no set}
    - public static void loadCardPool(BoardManager, GameManager) throws IOException
    - public static ArrayList<Card> drawCards()

  public abstract class model.card.Card:
    - public Card(String name, String description, BoardManager, GameManager)
    - private final String name {get, no set}
    - private final String description {get, no set}
    - protected BoardManager boardManager {no get, no set}
    - protected GameManager gameManager {no get, no set}

  public class model.card.standard.Standard extends Card:
    - public Standard(String name, String description, int rank, Suit, BoardManager, GameManager)
    - private final int rank {get, no set}
    - private final Suit suit {get, no set}
    - no getName
    - no getDescription
  public class model.card.standard.Ace extends Standard:
    - public Ace(String name, String description, Suit, BoardManager, GameManager)
    - no getRank
    - no getSuit
  public class model.card.standard.Four extends Standard:
    - public Four(String name, String description, Suit, BoardManager, GameManager)
    - no getRank
    - no getSuit
  public class model.card.standard.Five extends Standard:
    - public Five(String name, String description, Suit, BoardManager, GameManager)
    - no getRank
    - no getSuit
  public class model.card.standard.Seven extends Standard:
    - public Seven(String name, String description, Suit, BoardManager, GameManager)
    - no getRank
    - no getSuit
  public class model.card.standard.Ten extends Standard:
    - public Ten(String name, String description, Suit, BoardManager, GameManager)
    - no getRank
    - no getSuit
  public class model.card.standard.Jack extends Standard:
    - public Jack(String name, String description, Suit, BoardManager, GameManager)
    - no getRank
    - no getSuit
  public class model.card.standard.Queen extends Standard:
    - public Queen(String name, String description, Suit, BoardManager, GameManager)
    - no getRank
    - no getSuit
  public class model.card.standard.King extends Standard:
    - public King(String name, String description, Suit, BoardManager, GameManager)
    - no getRank
    - no getSuit

  public abstract class model.card.wild.Wild extends Card:
    - public Wild(String name, String description, BoardManager, GameManager)
    - no getName
    - no getDescription
  public class model.card.wild.Burner extends Wild:
    - public Burner(String name, String description, BoardManager, GameManager)
  public class model.card.wild.Saver extends Wild:
    - public Saver(String name, String description, BoardManager, GameManager)

  public abstract class exception.GameException extends java.lang.Exception:
    - public GameException()
    - public GameException(String message)
  public abstract class exception.InvalidSelectionException extends GameException:
    - public InvalidSelectionException()
    - public InvalidSelectionException(String message)
  public abstract class exception.ActionException extends GameException:
    - public ActionException()
    - public ActionException(String message)
  public class exception.InvalidCardException extends InvalidSelectionException:
    - public InvalidCardException()
    - public InvalidCardException(String message)
  public class exception.InvalidMarbleException extends InvalidSelectionException:
    - public InvalidMarbleException()
    - public InvalidMarbleException(String message)
  public class exception.SplitOutOfRangeException extends InvalidSelectionException:
    - public SplitOutOfRangeException()
    - public SplitOutOfRangeException(String message)
  public class exception.IllegalMovementException extends ActionException:
    - public IllegalMovementException()
    - public IllegalMovementException(String message)
  public class exception.IllegalSwapException extends ActionException:
    - public IllegalSwapException()
    - public IllegalSwapException(String message)
  public class exception.IllegalDestroyException extends ActionException:
    - public IllegalDestroyException()
    - public IllegalDestroyException(String message)
  public class exception.CannotFieldException extends ActionException:
    - public CannotFieldException()
    - public CannotFieldException(String message)
  public class exception.CannotDiscardException extends ActionException:
    - public CannotDiscardException()
    - public CannotDiscardException(String message)
