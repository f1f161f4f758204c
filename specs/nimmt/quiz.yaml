# Anyone with referee can read this file: put in questions of your own before it counts.
answers_in: quiz.txt
questions:
  # The tops of stacks 0 to 3 are 4, 56, 5 and 95. Which stack takes card 44?
  q1: ["2", stack 2]
  # At the end of a game, does the program (1) print the scores, (2) say goodbye, (3) restart or (4) crash?
  q2: {accept: ["1", option 1, "1. print* score*", print* score*], open: true}
  # Which method tells the table a player's score?
  q3: {accept: [getScore, Player.getScore(), getScore method], open: true}
  # Which stack does a computer take when its card is too low?
  q4: {accept: ["*fewest bull*", "*least bull*", "*fewest heads*", "*least number of bull*"], open: true}
