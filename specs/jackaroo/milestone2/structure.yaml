# What Milestone 2 adds. Where cards override the two checks is in overrides.yaml.
types:
  public interface engine.board.BoardManager:
    - void moveBy(Marble, int steps, boolean destroy) throws IllegalMovementException, IllegalDestroyException
    - void swap(Marble, Marble) throws IllegalSwapException
    - void destroyMarble(Marble) throws IllegalDestroyException
    - void sendToBase(Marble) throws CannotFieldException, IllegalDestroyException
    - void sendToSafe(Marble) throws InvalidMarbleException
    - ArrayList<Marble> getActionableMarbles()

  public class engine.board.Board:
    - public void moveBy(Marble, int steps, boolean destroy)
    - public void swap(Marble, Marble)
    - public void destroyMarble(Marble)
    - public void sendToBase(Marble)
    - public void sendToSafe(Marble)
    - public ArrayList<Marble> getActionableMarbles()
    - private ArrayList<Cell> getSafeZone(Colour)
    - private int getPositionInPath(ArrayList<Cell>, Marble)
    - private int getBasePosition(Colour)
    - private int getEntryPosition(Colour)
    - private ArrayList<Cell> validateSteps(Marble, int steps)
    - private void validatePath(Marble, ArrayList<Cell>, boolean destroy)
    - private void move(Marble, ArrayList<Cell>, boolean destroy)
    - private void validateSwap(Marble, Marble)
    - private void validateDestroy(int position)
    - private void validateFielding(Cell)
    - private void validateSaving(int inSafeZone, int onTrack)

  public class engine.board.SafeZone:
    - public boolean isFull()

  public interface engine.GameManager:
    - void sendHome(Marble)
    - void fieldMarble() throws CannotFieldException, IllegalDestroyException
    - void discardCard(Colour) throws CannotDiscardException
    - void discardCard() throws CannotDiscardException
    - Colour getActivePlayerColour()
    - Colour getNextPlayerColour()

  public class engine.Game:
    - public void sendHome(Marble)
    - public void fieldMarble()
    - public void discardCard(Colour)
    - public void discardCard()
    - public Colour getActivePlayerColour()
    - public Colour getNextPlayerColour()
    - public void selectCard(Card)
    - public void selectMarble(Marble)
    - public void deselectAll()
    - public void editSplitDistance(int)
    - public boolean canPlayTurn()
    - public void playPlayerTurn()
    - public void endPlayerTurn()
    - public Colour checkWin()

  public class model.player.Player:
    - public void regainMarble(Marble)
    - public Marble getOneMarble()
    - public void selectCard(Card)
    - public void selectMarble(Marble)
    - public void deselectAll()
    - public void play()

  public class model.player.CPU:
    - public void play()

  public class model.card.Deck:
    - public static void refillPool(ArrayList<Card>)
    - public static int getPoolSize()

  public abstract class model.card.Card:
    - public boolean validateMarbleSize(ArrayList<Marble>)
    - public boolean validateMarbleColours(ArrayList<Marble>)
    - public abstract void act(ArrayList<Marble>) throws ActionException, InvalidMarbleException
