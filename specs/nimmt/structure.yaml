# What the starter declares.
types:
  public class Card:
    - private int number
    - private int bullHead
    - public Card(int number)
    - public int getNumber()
    - public int getBullHead()
    - public void print()
    - public String toString()

  public class Player:
    - private Card[] hand
    - private int handCount
    - private Card[] pile
    - private String name
    - private static int count
    - public Player(String name)
    - public Player()
    - public String getName()
    - public void dealCard(Card card)
    - public Card playCard()
    - public Card playCardRandomly()
    - public void moveToPile(Card[] cards, int count)
    - public int getScore()
    - public void printPile()
    - public Card getHandCard(int index)

  public class Table:
    - private static final int NUM_OF_PLAYERS = 4
    - private static final int TOTAL_NUMBER_OF_CARD = 104
    - private Card[][] stacks
    - private int[] stacksCount
    - private Player[] players
    - public Table()
    - public int findStackToAdd(Card card)
    - public void print()
    - public void runApp()
    - public static void main(String[] args)
